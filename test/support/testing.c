#include "testing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void check_status(clx_status status, clx_status expected, const char *words, const char *file, int line) {
  if (status == expected && strstr(clx_error_message(), words))
    return;
  print_error("status %d, \"%s\"; expected %d, \"%s\"\n", status, clx_error_message(), expected, words);
  _fail(file, line);
}

static const char *setting(const char *variable, const char *usual) {
  const char *text = getenv(variable);
  return text ? text : usual;
}

uint64_t test_seed(void) {
  const uint64_t seed = strtoull(setting("CLINDEX_TEST_SEED", "1"), NULL, 10);
  print_message("CLINDEX_TEST_SEED=%" PRIu64 "\n", seed);
  return seed;
}

int test_rounds(int usual) {
  const int rounds = (int)(usual * strtod(setting("CLINDEX_TEST_ROUNDS", "1"), NULL));
  return rounds > 0 ? rounds : 1;
}

int64_t test_size(int64_t usual) {
  const int64_t most = strtoll(setting("CLINDEX_TEST_SIZE", "0"), NULL, 10);
  return most > 0 && most < usual ? most : usual;
}

void *allocate(int64_t bytes) {
  void *memory = calloc((size_t)bytes + 1, 1);
  if (!memory)
    abort();
  return memory;
}
