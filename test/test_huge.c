/* More than 2^31 and 2^32 elements, which takes 6.5 GB. Run on request: meson test -C build --suite huge */
#include "device.h"

#include <stdlib.h>

enum { WIDTH = 65537, ROWS = 65539 };

/* Each row must be its number's low byte plus `added`, all the way along. */
static void check_rows(clx_runtime *rt, const clx_tensor *all, int added) {
  static uint8_t row[WIDTH];
  for (int64_t number = 0; number < ROWS; number++) {
    const clx_tensor view = view_of(all, number * WIDTH, SHAPE(WIDTH), NULL);
    int differences = 0;
    assert_ok(clx_read(rt, row, &view));
    for (int at = 0; at < WIDTH; at++)
      differences |= row[at] ^ (uint8_t)(number + added);
    assert_int_equal(differences, 0);
  }
}

static void every_element_is_reached(void **state) {
  clx_runtime *rt = *state;
  clx_tensor all;
  assert_ok(clx_tensor_create(rt, &all, CLX_U8, SHAPE(ROWS, WIDTH)));
  keep(all);
  const clx_tensor numbers = iota(rt, CLX_I32, SHAPE(ROWS));
  const clx_tensor column = view_of(&numbers, 0, SHAPE(ROWS, 1), NULL);
  const clx_tensor one = VECTOR(rt, CLX_U8, 1);
  const clx_tensor ones = view_of(&one, 0, SHAPE(ROWS, WIDTH), LIST(0, 0));
  assert_ok(clx_copy(rt, &all, &column));
  assert_ok(clx_index_add(rt, &all, &ones, 0, &numbers, clx_int(3)));
  check_rows(rt, &all, 3);

  /* The index itself has more than 2^32 positions. */
  const clx_tensor bytes = iota(rt, CLX_U8, SHAPE(256));
  const clx_tensor low_bytes = tensor_of(rt, CLX_U8, SHAPE(ROWS), NULL);
  const clx_tensor index = view_of(&low_bytes, 0, SHAPE(ROWS, WIDTH), LIST(1, 0));
  assert_ok(clx_copy(rt, &low_bytes, &numbers));
  assert_ok(clx_index_select(rt, &all, &bytes, 0, &index));
  check_rows(rt, &all, 0);
}

/* Every eighth byte is 7, and the others are 0. */
static void check_counts(clx_runtime *rt, int64_t count) {
  clx_tensor all;
  clx_tensor sorted;
  assert_ok(clx_tensor_create(rt, &all, CLX_U8, SHAPE(count)));
  assert_ok(clx_tensor_create(rt, &sorted, CLX_U8, SHAPE(count)));
  const clx_tensor sevens = view_of(&all, 7, SHAPE(count / 8), LIST(8));
  const clx_tensor total = tensor_of(rt, CLX_I64, 0, NULL, NULL);
  const clx_tensor result = tensor_of(rt, CLX_BOOL, 0, NULL, NULL);
  const double zeros = (double)count / 8 * 7;
  assert_ok(clx_fill(rt, &all, clx_int(7)));
  assert_ok(clx_nonzero(rt, NULL, &total, &all));
  assert_holds(rt, &total, (double)count);
  assert_ok(clx_fill(rt, &all, clx_int(0)));
  assert_ok(clx_fill(rt, &sevens, clx_int(7)));
  assert_ok(clx_fill(rt, &sorted, clx_int(1)));
  assert_ok(clx_partition(rt, &sorted, &total, &all, CLX_EQ, clx_int(0)));
  assert_holds(rt, &total, zeros);
  assert_ok(clx_is_partitioned(rt, &result, &sorted, CLX_NE, clx_int(7)));
  assert_holds(rt, &result, 1);
  assert_ok(clx_nonzero(rt, NULL, &total, &sorted));
  assert_holds(rt, &total, (double)count - zeros);
  assert_ok(clx_partition_point(rt, &total, &sorted, CLX_LT, clx_int(7)));
  assert_holds(rt, &total, zeros);

  const clx_tensor last = view_of(&all, count - 1, 0, NULL, NULL);
  const clx_tensor found = tensor_of(rt, CLX_I64, SHAPE(1, 1), NULL);
  assert_ok(clx_fill(rt, &sevens, clx_int(0)));
  assert_ok(clx_fill(rt, &last, clx_int(1)));
  assert_ok(clx_nonzero(rt, &found, &total, &all));
  assert_holds(rt, &found, (double)(count - 1));
  assert_ok(clx_is_partitioned(rt, &result, &all, CLX_EQ, clx_int(1)));
  assert_holds(rt, &result, 0);
  clx_tensor_release(&all);
  clx_tensor_release(&sorted);
}

static void counts_near_and_past_31_bits_are_exact(void **state) {
  check_counts(*state, (INT64_C(1) << 31) - (1 << 25));
  check_counts(*state, INT64_C(3) << 30);
}

int main(void) {
  const struct CMUnitTest tests[] = {DEVICE_TEST(every_element_is_reached),
                                     DEVICE_TEST(counts_near_and_past_31_bits_are_exact)};
  return cmocka_run_group_tests(tests, open_runtime, close_runtime);
}
