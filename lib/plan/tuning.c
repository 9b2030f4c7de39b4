#include "plan/tuning.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_LINE = 2048, MOST_LINES = 100000 };

static const char SPACES[] = " \t\r\n";
static const char PLANNED[] = "-";

clx_status cx_set_tuned(const struct tuning *tuning, const clx_tuned *entry) {
  TRY(cx_require(entry->layout_class, "layout_class"));
  const int number = cx_find_class(entry->layout_class);
  if (number < 0)
    return REFUSE("there is no class of layout \"%.100s\"", entry->layout_class);
  struct geometry geometry = {NULL, entry->work_group, entry->tile_scale};
  if (entry->strategy && !(geometry.strategy = cx_find_strategy(entry->strategy)))
    return REFUSE("there is no strategy \"%.100s\"", entry->strategy);
  TRY(cx_check_geometry(geometry, tuning->family, tuning->limits));
  tuning->classes[number] = geometry;
  return CLX_OK;
}

void cx_write_tuning(FILE *file, const void *tuning) {
  const struct tuning *own = tuning;
  fprintf(file, "clindex tuning %d\ndevice %s\ndriver %s\nfamily %s\n", TUNING_VERSION, own->device,
          own->driver, own->family->name);
  fputs("# class, strategy, work-group size, tile scale\n", file);
  for (int number = 0; number < CLASS_COUNT; number++) {
    const struct geometry geometry = own->classes[number];
    char name[CLX_CLASS_BYTES];
    cx_class_name(name, number);
    if (cx_is_set(geometry))
      fprintf(file, "%s %s %d %d\n", name, geometry.strategy ? geometry.strategy->name : PLANNED,
              geometry.work_group, geometry.tile_scale);
  }
  fputs("end\n", file);
}

struct reader {
  FILE *file;
  int number;
  char line[LONGEST_LINE];
  char *rest;
};

/* Skips blank lines and comments. After the last line, `rest` is NULL. */
static clx_status next_line(struct reader *reader) {
  static const char mark[] = "\xef\xbb\xbf";
  do {
    reader->rest = fgets(reader->line, sizeof reader->line, reader->file);
    if (!reader->rest)
      return CLX_OK;
    if (++reader->number > MOST_LINES)
      return REFUSE("there are more than %d lines", MOST_LINES);
    if (!strchr(reader->line, '\n') && !feof(reader->file))
      return REFUSE("the line is too long, or is not UTF-8 text");
    if (strncmp(reader->rest, mark, strlen(mark)) == 0)
      reader->rest += strlen(mark);
    reader->rest += strspn(reader->rest, SPACES);
  } while (!*reader->rest || *reader->rest == '#');
  return CLX_OK;
}

/* At the end of a line, the word is empty. */
static const char *next_word(struct reader *reader) {
  char *word = reader->rest + strspn(reader->rest, SPACES);
  reader->rest = word + strcspn(word, SPACES);
  if (*reader->rest)
    *reader->rest++ = '\0';
  return word;
}

static clx_status next_number(int *number, struct reader *reader, const char *what) {
  const char *word = next_word(reader);
  char *end = NULL;
  const long value = strtol(word, &end, 10);
  if (end == word || *end || value < -INT32_MAX || value > INT32_MAX)
    return REFUSE("the %s is \"%.100s\", which is not a whole number", what, word);
  *number = (int)value;
  return CLX_OK;
}

/* Takes the words of `text`, in any letter case and with any spaces between them. */
static bool take_words(struct reader *reader, const char *text) {
  while (*(text += strspn(text, SPACES))) {
    const size_t length = strcspn(text, SPACES);
    const char *word = next_word(reader);
    if (strlen(word) != length || strncasecmp(word, text, length) != 0)
      return false;
    text += length;
  }
  return true;
}

static clx_status expect_line(struct reader *reader, const char *key, const char *value) {
  TRY(next_line(reader));
  if (!reader->rest || !take_words(reader, key))
    return REFUSE("the line that names the %s is missing", key);
  if (!take_words(reader, value) || *next_word(reader))
    return REFUSE("it is for another %s than %s", key, value);
  return CLX_OK;
}

static clx_status read_header(struct reader *reader, const struct tuning *tuning) {
  int version = 0;
  TRY(next_line(reader));
  if (!reader->rest || !take_words(reader, "clindex tuning"))
    return REFUSE("it does not begin with \"clindex tuning\"");
  TRY(next_number(&version, reader, "version"));
  if (version != TUNING_VERSION)
    return FAIL(version > TUNING_VERSION ? CLX_ERROR_UNSUPPORTED : CLX_ERROR_ARGUMENT,
                "its version is %d, but this library reads version %d", version, TUNING_VERSION);
  TRY(expect_line(reader, "device", tuning->device));
  TRY(expect_line(reader, "driver", tuning->driver));
  return expect_line(reader, "family", tuning->family->name);
}

static clx_status read_entries(struct reader *reader, const struct tuning *tuning) {
  for (;;) {
    TRY(next_line(reader));
    if (!reader->rest)
      return REFUSE("it stops before the line \"end\"");
    clx_tuned entry = {.layout_class = next_word(reader)};
    if (strcasecmp(entry.layout_class, "end") == 0)
      break;
    entry.strategy = next_word(reader);
    entry.strategy = strcmp(entry.strategy, PLANNED) == 0 ? NULL : entry.strategy;
    TRY(next_number(&entry.work_group, reader, "work-group size"));
    TRY(next_number(&entry.tile_scale, reader, "tile scale"));
    if (*next_word(reader))
      return REFUSE("the line has more than four words");
    TRY(cx_set_tuned(tuning, &entry));
  }
  TRY(next_line(reader));
  return reader->rest ? REFUSE("more follows the line \"end\"") : CLX_OK;
}

clx_status cx_read_tuning(const struct tuning *tuning, FILE *file, int *line) {
  struct reader reader = {.file = file};
  clx_status status = read_header(&reader, tuning);
  if (status == CLX_OK)
    status = read_entries(&reader, tuning);
  *line = reader.number;
  return status;
}
