/* Small inputs of the kinds that indexing libraries have got wrong. */
#include "device.h"

#include <math.h>
#include <stdlib.h>

static void a_strided_destination_keeps_its_gaps(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor all = tensor_of(rt, CLX_F32, SHAPE(20), NULL);
  const clx_tensor window = view_of(&all, 2, SHAPE(3, 3), LIST(5, 1));
  const clx_tensor src = tensor_of(rt, CLX_F32, SHAPE(3, 3), VALUES(1, 2, 3, 4, 5, 6, 7, 8, 9));
  const clx_tensor index = VECTOR(rt, CLX_I64, 2, 0, 1);
  assert_ok(clx_index_select(rt, &window, &src, 0, &index));
  assert_holds(rt, &all, 0, 0, 7, 8, 9, 0, 0, 1, 2, 3, 0, 0, 4, 5, 6, 0, 0, 0, 0, 0);
}

static void a_permuted_destination_is_added_to(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor all = tensor_of(rt, CLX_F32, SHAPE(60), NULL);
  const clx_tensor dst = view_of(&all, 0, SHAPE(4, 3, 5), LIST(5, 20, 1));
  const clx_tensor src = tensor_of(rt, CLX_F32, SHAPE(6, 3, 5), NULL);
  const clx_tensor index = VECTOR(rt, CLX_I64, 1, 3, 0, 0, 3, 0);
  assert_ok(clx_fill(rt, &dst, clx_int(1)));
  assert_ok(clx_fill(rt, &src, clx_int(1)));
  assert_ok(clx_index_add(rt, &dst, &src, 0, &index, clx_int(1)));
  double expected[60];
  for (int at = 0; at < 60; at++)
    expected[at] = VALUES(4, 2, 1, 3)[at / 15];
  check_values(rt, &dst, 60, expected);
}

static void offsets_and_lengths_are_the_views(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor zeros = tensor_of(rt, CLX_I32, SHAPE(8), NULL);
  const clx_tensor numbers = iota(rt, CLX_I32, SHAPE(8));
  const clx_tensor dst = view_of(&zeros, 1, SHAPE(2), NULL);
  const clx_tensor src = view_of(&numbers, 2, SHAPE(2), NULL);
  assert_ok(clx_copy(rt, &dst, &src));
  assert_holds(rt, &zeros, 0, 2, 3, 0, 0, 0, 0, 0);
  const clx_tensor table = VECTOR(rt, CLX_I32, 10, 20, 30, 40);
  const clx_tensor indices = VECTOR(rt, CLX_I64, 0, 1, 3, 2);
  const clx_tensor index = view_of(&indices, 2, SHAPE(2), NULL);
  assert_ok(clx_index_select(rt, &dst, &table, 0, &index));
  assert_holds(rt, &dst, 40, 30);
}

static void a_transposed_oblong_keeps_its_axes(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor stored = iota(rt, CLX_F32, SHAPE(17, 40));
  const clx_tensor src = view_of(&stored, 0, SHAPE(40, 17), LIST(1, 40));
  const clx_tensor index = VECTOR(rt, CLX_I32, 16, 0, 5);
  for (int dim = 0; dim < 2; dim++) {
    const clx_tensor dst = tensor_of(rt, CLX_F32, SHAPE(dim ? 40 : 3, dim ? 3 : 17), NULL);
    double expected[120];
    for (int64_t at = 0; at < element_count(&dst); at++) {
      const int64_t row = at / dst.shape[1];
      const int64_t column = at % dst.shape[1];
      expected[at] = (double)(dim ? row + 40 * LIST(16, 0, 5)[column] : LIST(16, 0, 5)[row] + 40 * column);
    }
    assert_ok(clx_index_select(rt, &dst, &src, dim, &index));
    check_values(rt, &dst, element_count(&dst), expected);
  }
}

static void unit_axes_and_rank_0_work(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor all = tensor_of(rt, CLX_F32, SHAPE(8), NULL);
  const clx_tensor dst = view_of(&all, 0, SHAPE(4, 1, 1), LIST(2, INT64_MIN, INT64_MAX));
  const clx_tensor five = tensor_of(rt, CLX_F32, SHAPE(1, 1, 1), VALUES(5));
  const clx_tensor three = VECTOR(rt, CLX_I64, 3);
  assert_ok(clx_index_copy(rt, &dst, &five, 0, &three));
  assert_holds(rt, &all, 0, 0, 0, 0, 0, 0, 5, 0);
  const clx_tensor scalar = view_of(&all, 1, 0, NULL, NULL);
  const clx_tensor term = view_of(&five, 0, 0, NULL, NULL);
  const clx_tensor last = VECTOR(rt, CLX_I8, -1);
  assert_ok(clx_index_add(rt, &scalar, &term, -1, &last, clx_int(2)));
  assert_holds(rt, &scalar, 10);
}

static void an_empty_index_launches_nothing(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor src = iota(rt, CLX_F32, SHAPE(4, 3));
  const clx_tensor dst = view_of(&(clx_tensor){.dtype = CLX_F32}, 0, SHAPE(0, 3), NULL);
  const clx_tensor index = tensor_of(rt, CLX_I64, SHAPE(0), NULL);
  const uint64_t launches = stats_of(rt).launches;
  assert_ok(clx_index_select(rt, &dst, &src, 0, &index));
  assert_int_equal(stats_of(rt).launches, launches);
}

static void a_wrapped_index_is_checked(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor all = tensor_of(rt, CLX_F32, SHAPE(64), NULL);
  const clx_tensor dst = view_of(&all, 8, SHAPE(32), NULL);
  const clx_tensor indices[] = {VECTOR(rt, CLX_I64, -38), VECTOR(rt, CLX_I64, 40), VECTOR(rt, CLX_I64, -1)};
  double expected[64] = {0};
  assert_ok(clx_index_fill(rt, &dst, clx_int(7), 0, &indices[0]));
  assert_fails(clx_sync(rt), CLX_ERROR_INDEX, "clx_index_fill: index[0] is -38, outside an extent of 32");
  assert_ok(clx_index_fill(rt, &dst, clx_int(7), 0, &indices[1]));
  assert_fails(clx_sync(rt), CLX_ERROR_INDEX, "index[0] is 40,");
  check_values(rt, &all, 64, expected);
  assert_ok(clx_index_fill(rt, &dst, clx_int(7), 0, &indices[2]));
  expected[39] = 7;
  check_values(rt, &all, 64, expected);
}

static void the_last_duplicate_wins(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor dst = VECTOR(rt, CLX_I32, 1, 2, 3, 4, 5, 6, 7, 8, 9);
  const clx_tensor src = VECTOR(rt, CLX_I32, 11, 12, 13, 14, 15);
  const clx_tensor index = VECTOR(rt, CLX_I64, 0, 1, 1, 1, 2);
  assert_ok(clx_index_copy(rt, &dst, &src, 0, &index));
  assert_holds(rt, &dst, 11, 14, 15, 4, 5, 6, 7, 8, 9);
}

/* In bf16 itself, a sum of ones stops at 256. The NaN beside it is signalling, and is not named. */
static void narrow_sums_round_once(void **state) {
  for (int round = 0; round < 4; round++) {
    static const char *const strategies[][2] = {{"widened", "chains"}, {"direct", "staged"}};
    const bool is_gpu = stats_of(*state).family == CLX_FAMILY_GPU;
    clx_runtime *rt = share_with(*state, (clx_options){.strategy = strategies[is_gpu][round % 2]});
    const bool is_brain = round < 2;
    const clx_dtype dtype = is_brain ? CLX_BF16 : CLX_F16;
    const clx_tensor dst = tensor_of(rt, dtype, SHAPE(32), NULL);
    const clx_tensor one = VECTOR(rt, dtype, 1);
    const clx_tensor zero = VECTOR(rt, CLX_U8, 0);
    const clx_tensor src = view_of(&one, 0, SHAPE(4096), LIST(0));
    const clx_tensor index = view_of(&zero, 0, SHAPE(4096), LIST(0));
    uint16_t bits[32] = {0, is_brain ? 0xff81 : 0xfc01, 0x8000, 1};
    uint16_t result[32];
    assert_ok(clx_write(rt, &dst, bits));
    assert_ok(clx_index_add(rt, &dst, &src, 0, &index, clx_int(1)));
    assert_ok(clx_read(rt, result, &dst));
    bits[0] = is_brain ? 0x4580 : 0x6c00;
    assert_memory_equal(result, bits, sizeof bits);
    clx_runtime_destroy(rt);
  }
}

/* Fused, the result would be 2^-24. */
static void a_sum_is_not_fused(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor dst = VECTOR(rt, CLX_F32, -1 - 0x1p-11);
  const clx_tensor src = VECTOR(rt, CLX_F32, 1 + 0x1p-12);
  const clx_tensor index = VECTOR(rt, CLX_I64, 0);
  assert_ok(clx_index_add(rt, &dst, &src, 0, &index, clx_float(1 + 0x1p-12)));
  assert_holds(rt, &dst, 0);
}

static void integers_never_pass_through_floats(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor dst = tensor_of(rt, CLX_I64, SHAPE(2), NULL);
  const clx_tensor src = tensor_of(rt, CLX_I64, SHAPE(1), NULL);
  const clx_tensor indices[] = {VECTOR(rt, CLX_I64, 0), VECTOR(rt, CLX_I64, 1)};
  int64_t result[2];
  assert_ok(clx_index_fill(rt, &dst, clx_int(INT64_MAX), 0, &indices[0]));
  assert_ok(clx_fill(rt, &src, clx_int((INT64_C(1) << 60) + 1)));
  assert_ok(clx_index_add(rt, &dst, &src, 0, &indices[1], clx_float(2.0)));
  assert_refused(clx_index_add(rt, &dst, &src, 0, &indices[1], clx_float(2.5)), "alpha is 2.5, which i64");
  assert_ok(clx_read(rt, result, &dst));
  assert_memory_equal(result, LIST(INT64_MAX, (INT64_C(1) << 61) + 2), sizeof result);
}

static void zero_is_tested_by_value(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor src = VECTOR(rt, CLX_F32, -0.0, NAN, 0x1p-149);
  const clx_tensor dst = tensor_of(rt, CLX_BOOL, SHAPE(3), NULL);
  assert_ok(clx_copy(rt, &dst, &src));
  assert_holds(rt, &dst, 0, 1, 1);
}

/* Only the pages around the elements are touched: those meant, and those that 32 bits would give. */
static void few_elements_can_reach_past_32_bits(void **state) {
  enum { COUNT = 3000, STRIDE = 1500007 };
  clx_runtime *rt = *state;
  clx_tensor all = {.dtype = CLX_U8};
  all.buffer = clCreateBuffer(context_of(rt), CL_MEM_READ_WRITE, (size_t)COUNT * STRIDE, NULL, NULL);
  if (!all.buffer)
    skip();
  keep(all);
  const int64_t first_high = (INT64_C(1) << 32) / STRIDE + 1;
  const clx_tensor around = view_of(&all, 0, SHAPE(COUNT, 3), LIST(STRIDE, 1));
  const clx_tensor dst = view_of(&all, 1, SHAPE(COUNT), LIST(STRIDE));
  const clx_tensor wrapped =
      view_of(&all, (1 + first_high * STRIDE) & UINT32_MAX, SHAPE(COUNT - first_high), LIST(STRIDE));
  const clx_tensor src = VECTOR(rt, CLX_U8, 9);
  const clx_tensor index = VECTOR(rt, CLX_I16, COUNT - 1);
  static double expected[3 * COUNT];
  assert_ok(clx_fill(rt, &around, clx_int(0)));
  assert_ok(clx_fill(rt, &wrapped, clx_int(0)));
  assert_ok(clx_copy(rt, &dst, &src));
  assert_ok(clx_index_add(rt, &dst, &src, 0, &index, clx_int(1)));
  check_values(rt, &wrapped, COUNT - first_high, expected);
  for (int at = 0; at < COUNT; at++)
    expected[3 * at + 1] = at == COUNT - 1 ? 18 : 9;
  check_values(rt, &around, COUNT_OF(expected), expected);
  uint8_t last = 0;
  assert_false(clEnqueueReadBuffer(clx_runtime_queue(rt), all.buffer, CL_TRUE,
                                   (size_t)(COUNT - 1) * STRIDE + 1, 1, &last, 0, NULL, NULL));
  assert_int_equal(last, 18);
}

static void very_many_rows_are_all_selected(void **state) {
  uint64_t seed = test_seed();
  for (int64_t rows = 65536; rows <= (1 << 24) + 1; rows = rows * 256 + 1) {
    struct call call = {.operation = CLX_OP_INDEX_SELECT};
    assert_ok(clx_tensor_wrap(&call.dst, NULL, 0, CLX_U8, SHAPE(rows, 4), NULL));
    assert_ok(clx_tensor_wrap(&call.src, NULL, 0, CLX_U8, SHAPE(1009, 4), NULL));
    assert_ok(clx_tensor_wrap(&call.index, NULL, 0, CLX_I16, SHAPE(rows), NULL));
    check_call(*state, &seed, call, APART);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DEVICE_TEST(a_strided_destination_keeps_its_gaps),
      DEVICE_TEST(a_permuted_destination_is_added_to),
      DEVICE_TEST(offsets_and_lengths_are_the_views),
      DEVICE_TEST(a_transposed_oblong_keeps_its_axes),
      DEVICE_TEST(unit_axes_and_rank_0_work),
      DEVICE_TEST(an_empty_index_launches_nothing),
      DEVICE_TEST(a_wrapped_index_is_checked),
      DEVICE_TEST(the_last_duplicate_wins),
      DEVICE_TEST(narrow_sums_round_once),
      DEVICE_TEST(a_sum_is_not_fused),
      DEVICE_TEST(integers_never_pass_through_floats),
      DEVICE_TEST(zero_is_tested_by_value),
      DEVICE_TEST(few_elements_can_reach_past_32_bits),
      DEVICE_TEST(very_many_rows_are_all_selected),
  };
  return cmocka_run_group_tests(tests, open_runtime, close_runtime);
}
