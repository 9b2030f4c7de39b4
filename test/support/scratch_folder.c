#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for nftw */
#include "scratch_folder.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char folder[64];
static char log_text[1 << 14];

int make_folder(void **state) {
  (void)state;
  snprintf(folder, sizeof folder, "/tmp/clindex-test-XXXXXX");
  return mkdtemp(folder) ? 0 : -1;
}

static int remove_one(const char *path, const struct stat *about, int kind, struct FTW *place) {
  (void)about;
  (void)kind;
  (void)place;
  return remove(path);
}

int remove_folder(void **state) {
  return release_kept(state) | nftw(folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

static void keep_message(void *user, clx_log_level level, const char *message) {
  (void)user;
  const size_t used = strlen(log_text);
  snprintf(log_text + used, sizeof log_text - used, "%s: %s\n", level == CLX_LOG_INFO ? "info" : "warning",
           message);
}

clx_options in_folder(clx_options options) {
  options.size = sizeof options;
  options.cache_dir = options.cache_dir ? options.cache_dir : folder;
  options.log = keep_message;
  *log_text = '\0';
  return options;
}

const char *logged(void) {
  return log_text;
}

char *read_whole(const char *path, size_t *bytes) {
  FILE *file = fopen(path, "rb");
  assert_non_null(file);
  assert_false(fseek(file, 0, SEEK_END));
  *bytes = (size_t)ftell(file);
  char *content = allocate((int64_t)*bytes);
  rewind(file);
  assert_int_equal(fread(content, 1, *bytes, file), *bytes);
  fclose(file);
  return content;
}

void write_whole(const char *path, const void *content, size_t bytes) {
  FILE *file = fopen(path, "wb");
  assert_non_null(file);
  assert_int_equal(fwrite(content, 1, bytes, file), bytes);
  assert_false(fclose(file));
}
