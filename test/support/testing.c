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

static uint64_t number_from(const char *variable) {
  const char *text = getenv(variable);
  return text ? strtoull(text, NULL, 10) : 1;
}

uint64_t test_seed(void) {
  const uint64_t seed = number_from("CLINDEX_TEST_SEED");
  print_message("CLINDEX_TEST_SEED=%" PRIu64 "\n", seed);
  return seed;
}

int test_rounds(int usual) {
  const uint64_t factor = number_from("CLINDEX_TEST_ROUNDS");
  return usual * (factor ? (int)factor : 1);
}

void *allocate(int64_t bytes) {
  void *memory = calloc((size_t)bytes + 1, 1);
  if (!memory)
    abort();
  return memory;
}
