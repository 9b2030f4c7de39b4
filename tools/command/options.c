/* The words after "clindex sweep". Names may have any letter case, and spaces around them. */
#include "commands.h"
#include "patterns.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const int64_t MOST_COUNT = 1000000000;
static const double MOST_ELEMENTS = 1e12;

static char *trim(char *text) {
  while (isspace((unsigned char)*text))
    text++;
  for (char *end = text + strlen(text); end > text && isspace((unsigned char)end[-1]); end--)
    end[-1] = '\0';
  return text;
}

/* `name_of` gives choice 0, 1, ..., then NULL. Returns the number, or -1. */
static int choose(const char *word, const char *what, const char *(*name_of)(int)) {
  struct text known = {""};
  for (int number = 0; name_of(number); number++) {
    if (strcasecmp(word, name_of(number)) == 0)
      return number;
    known = format_text("%s%s%s", known.chars, number ? ", " : "", name_of(number));
  }
  complain("there is no %s \"%s\"; choose from %s", what, word, known.chars);
  return -1;
}

static const struct suite *const suites[] = {&index_suite, &slice_suite, NULL};
static const clx_operation operations[] = {CLX_OP_INDEX_SELECT, CLX_OP_INDEX_ADD, CLX_OP_INDEX_COPY,
                                           CLX_OP_INDEX_FILL};

static const char *suite_name(int number) {
  return suites[number] ? suites[number]->name : NULL;
}

static const char *dtype_name(int number) {
  return clx_dtype_name((clx_dtype)(CLX_BOOL + number));
}

static const char INDEX_PREFIX[] = "index_";

static const char *short_operation_name(int number) {
  return (size_t)number < sizeof operations / sizeof *operations
             ? operation_name(operations[number]) + strlen(INDEX_PREFIX)
             : NULL;
}

/* Takes "add", "index_add", and "index_add_" as the sweep prints it. */
static bool parse_operation(struct sweep_options *options, char *word) {
  if (strncasecmp(word, INDEX_PREFIX, strlen(INDEX_PREFIX)) == 0)
    word += strlen(INDEX_PREFIX);
  if (*word && word[strlen(word) - 1] == '_')
    word[strlen(word) - 1] = '\0';
  const int number = choose(word, "operation", short_operation_name);
  if (number >= 0)
    options->operations |= operations[number];
  return number >= 0;
}

static bool parse_count(int64_t *count, const char *word, const char *option) {
  char *end = NULL;
  errno = 0;
  *count = strtoll(word, &end, 10);
  if (errno || *end || *count < 1 || *count > MOST_COUNT)
    return complain("%s has \"%s\", which is not a whole number from 1 to %" PRId64, option, word,
                    MOST_COUNT);
  return true;
}

/* Takes "20,40,50", and "[20, 40, 50]" as the sweep prints it. */
static bool parse_sizes(struct sweep_options *options, char *words) {
  static const char separators[] = "[], \t\r\n";
  double product = 1;
  double least = (double)MOST_COUNT;
  memset(options->sizes, 0, sizeof options->sizes);
  options->size_count = 0;
  for (char *word = strtok(words, separators); word; word = strtok(NULL, separators)) {
    if (options->size_count == MOST_SIZES)
      return complain("--dimensions takes at most %d sizes", MOST_SIZES);
    int64_t *size = &options->sizes[options->size_count++];
    if (!parse_count(size, word, "--dimensions"))
      return false;
    product *= (double)*size;
    least = (double)*size < least ? (double)*size : least;
  }
  if (options->size_count < 2)
    return complain("--dimensions needs at least 2 sizes, such as 20,40,50");
  if (product / least > MOST_ELEMENTS)
    return complain("--dimensions makes tensors of %.3g elements, but the most is %.0e", product / least,
                    MOST_ELEMENTS);
  return true;
}

static bool parse_sample(struct sweep_options *options, const char *word) {
  char *end = NULL;
  options->sample = strtod(word, &end);
  return (!*end && options->sample > 0 && options->sample <= 1) ||
         complain("--sample is \"%s\", but must be a number above 0 and at most 1, such as 0.1", word);
}

enum { FULL = 256, LIST, DIMENSIONS, REP_COUNT, SAMPLE, OPERATION, PATTERN, DTYPE, DEVICE };

static bool parse_option(struct sweep_options *options, int option, char *word) {
  switch (option) {
  case DIMENSIONS:
    return parse_sizes(options, word);
  case REP_COUNT:
    return parse_count(&options->rep_count, word, "--rep-count");
  case SAMPLE:
    return parse_sample(options, word);
  case OPERATION:
    return parse_operation(options, word);
  case PATTERN:
    options->pattern = choose(word, "pattern", pattern_name);
    return options->pattern >= 0;
  case DTYPE:
    options->dtype = (clx_dtype)(CLX_BOOL + choose(word, "dtype", dtype_name));
    return options->dtype >= CLX_BOOL;
  default:
    options->device = word;
    return true;
  }
}

static bool parse_suite(struct sweep_options *options, int count, char **words) {
  if (count > 1)
    return complain("sweep takes one suite, but \"%s\" follows \"%s\"", words[1], words[0]);
  const int number = count ? choose(trim(words[0]), "suite", suite_name) : 0;
  if (number < 0)
    return false;
  options->suite = suites[number];
  if (!options->suite->is_generated &&
      (options->size_count || options->sample > 0 || options->operations || options->pattern != ANY_PATTERN))
    return complain("the %s suite is a fixed list, and takes no --dimensions, --sample, --op or --pattern",
                    options->suite->name);
  return true;
}

bool parse_sweep_options(struct sweep_options *options, int argc, char **argv) {
  static const struct option known[] = {
      {"full", no_argument, NULL, FULL},
      {"list", no_argument, NULL, LIST},
      {"dimensions", required_argument, NULL, DIMENSIONS},
      {"rep-count", required_argument, NULL, REP_COUNT},
      {"sample", required_argument, NULL, SAMPLE},
      {"op", required_argument, NULL, OPERATION},
      {"pattern", required_argument, NULL, PATTERN},
      {"dtype", required_argument, NULL, DTYPE},
      {"device", required_argument, NULL, DEVICE},
      {NULL, 0, NULL, 0},
  };
  static char name[] = "clindex";
  *options = (struct sweep_options){.pattern = ANY_PATTERN};
  argv[0] = name; /* for getopt's own messages */
  for (int option = 0; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
    if (option == FULL)
      options->is_full = true;
    else if (option == LIST)
      options->lists = true;
    else if (option == '?' || !parse_option(options, option, trim(optarg)))
      return false;
  }
  return parse_suite(options, argc - optind, argv + optind);
}
