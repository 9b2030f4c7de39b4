#include "patterns.h"

#include "random.h"

#include <stdlib.h>

enum rule { CONSTANT, WRAP, LINEAR, REVERSE, SPREAD, STRIDED, RANDOM, PERMUTATION };

enum {
  SELECT = CLX_OP_INDEX_SELECT,
  REPEATING = SELECT | CLX_OP_INDEX_FILL,
  ALL = REPEATING | CLX_OP_INDEX_ADD | CLX_OP_INDEX_COPY,
  SORTED = 1
};

static const struct pattern {
  const char *name;
  enum rule rule;
  int parameter;
  unsigned operations;
} patterns[] = {
    {"const", CONSTANT, 0, REPEATING},
    {"wrap", WRAP, 0, SELECT},
    {"linear", LINEAR, 1, ALL},
    {"reverse", REVERSE, 0, ALL},
    {"skip64", LINEAR, 64, REPEATING},
    {"skip256", LINEAR, 256, REPEATING},
    {"spread", SPREAD, 0, ALL},
    {"strided_3", STRIDED, 3, ALL},
    {"strided_5", STRIDED, 5, ALL},
    {"strided_7", STRIDED, 7, ALL},
    {"strided_8", STRIDED, 8, ALL},
    {"strided_16", STRIDED, 16, ALL},
    {"strided_64", STRIDED, 64, ALL},
    {"strided_100", STRIDED, 100, ALL},
    {"strided_255", STRIDED, 255, ALL},
    {"strided_256", STRIDED, 256, ALL},
    {"strided_257", STRIDED, 257, ALL},
    {"random", RANDOM, 0, REPEATING},
    {"random_sorted", RANDOM, SORTED, REPEATING},
    {"perm", PERMUTATION, 0, ALL},
    {"perm_sorted", PERMUTATION, SORTED, ALL},
};

const char *pattern_name(int pattern) {
  return pattern >= 0 && (size_t)pattern < sizeof patterns / sizeof *patterns ? patterns[pattern].name : NULL;
}

static int64_t common_divisor(int64_t a, int64_t b) {
  return b ? common_divisor(b, a % b) : a;
}

bool pattern_applies(int pattern, clx_operation operation, int64_t count, int64_t extent) {
  const struct pattern *about = &patterns[pattern];
  const bool may_repeat = operation & REPEATING;
  if (!(about->operations & operation) || (count > extent && (!may_repeat || about->rule == PERMUTATION)))
    return false;
  return about->rule != STRIDED ||
         (about->parameter < extent && (may_repeat || common_divisor(about->parameter, extent) == 1));
}

static int64_t at_most(int64_t value, int64_t limit) {
  return value < limit ? value : limit;
}

static int64_t index_at(const struct pattern *about, int64_t at, int64_t count, int64_t extent,
                        uint64_t *seed) {
  switch (about->rule) {
  case WRAP:
    return at % extent;
  case LINEAR:
    return at_most(at, extent - 1) / about->parameter * about->parameter;
  case REVERSE:
    return at_most(count - 1 - at, extent - 1);
  case SPREAD:
    return at * extent / count;
  case STRIDED:
    return at * about->parameter % extent;
  case RANDOM:
    return random_below(seed, extent);
  default:
    return 0;
  }
}

/* Takes each value with the chance that leaves exactly `count`, in order. */
static void choose_distinct(int64_t *index, int64_t count, int64_t extent, uint64_t *seed) {
  for (int64_t value = 0, taken = 0; taken < count; value++)
    if (random_below(seed, extent - value) < count - taken)
      index[taken++] = value;
}

static int compare_indices(const void *a, const void *b) {
  return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

void pattern_fill(int64_t *index, int pattern, int64_t count, int64_t extent, uint64_t seed) {
  const struct pattern *about = &patterns[pattern];
  for (int64_t at = 0; at < count; at++)
    index[at] = index_at(about, at, count, extent, &seed);
  if (about->rule == RANDOM && about->parameter == SORTED)
    qsort(index, (size_t)count, sizeof *index, compare_indices);
  if (about->rule != PERMUTATION)
    return;
  choose_distinct(index, count, extent, &seed);
  for (int64_t at = count - 1; at > 0 && about->parameter != SORTED; at--) {
    const int64_t other = random_below(&seed, at + 1);
    const int64_t value = index[at];
    index[at] = index[other];
    index[other] = value;
  }
}
