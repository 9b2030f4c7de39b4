/* Masks, nonzero and partitions, on inputs of the kinds that libraries have got wrong. */
#include "device.h"
#include "runtime/runtime.h"

#include <math.h>

static clx_tensor single(clx_runtime *rt, clx_dtype dtype) {
  return tensor_of(rt, dtype, 0, NULL, NULL);
}

static void a_broadcast_mask_counts_in_every_row(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor dst = tensor_of(rt, CLX_F32, SHAPE(5, 5), NULL);
  const clx_tensor mask = tensor_of(rt, CLX_BOOL, SHAPE(1, 5), VALUES(0, 1, 0, 1, 0));
  const clx_tensor src = VECTOR(rt, CLX_F32, 1, 2, 3, 4, 5);
  assert_ok(clx_masked_scatter(rt, &dst, &src, &mask));
  assert_fails(clx_sync(rt), CLX_ERROR_CAPACITY, "clx_masked_scatter: 10 values are needed, but src has 5");
  assert_holds(rt, &dst, 0, 1, 0, 2, 0, 0, 3, 0, 4, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}

static void any_nonzero_byte_counts_once(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor src = VECTOR(rt, CLX_F32, 7, 8);
  clx_tensor mask = VECTOR(rt, CLX_U8, 2, 0, 255);
  for (mask.dtype = CLX_BOOL; mask.dtype <= CLX_U8; mask.dtype++) {
    const clx_tensor dst = tensor_of(rt, CLX_F32, SHAPE(3), NULL);
    assert_ok(clx_masked_scatter(rt, &dst, &src, &mask));
    assert_holds(rt, &dst, 7, 0, 8);
  }
}

static void a_value_never_passes_through_a_double(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor dst = VECTOR(rt, CLX_I64, 1, 2);
  const clx_tensor mask = VECTOR(rt, CLX_BOOL, 0, 1);
  int64_t result[2];
  assert_ok(clx_masked_fill(rt, &dst, clx_int(INT64_MAX), &mask));
  assert_ok(clx_read(rt, result, &dst));
  assert_int_equal(result[0], 1);
  assert_int_equal(result[1], INT64_MAX);
}

static void a_position_never_passes_through_a_float(void **state) {
  clx_runtime *rt = *state;
  clx_tensor src;
  if (rt->limits.cuts_loops)
    skip();
  assert_ok(clx_tensor_create(rt, &src, CLX_BOOL, SHAPE(50000000)));
  keep(src);
  const clx_tensor set = view_of(&src, 47102619, 0, NULL, NULL);
  const clx_tensor dst = iota(rt, CLX_I64, SHAPE(2, 1));
  const clx_tensor count = single(rt, CLX_I64);
  assert_ok(clx_fill(rt, &src, clx_int(0)));
  assert_ok(clx_fill(rt, &set, clx_int(1)));
  assert_ok(clx_nonzero(rt, &dst, &count, &src));
  assert_holds(rt, &count, 1);
  assert_holds(rt, &dst, 47102619, 1);
}

static void zero_is_tested_by_value(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor src = VECTOR(rt, CLX_F32, -0.0, NAN, 0x1p-149);
  const clx_tensor dst = tensor_of(rt, CLX_I64, SHAPE(3, 1), NULL);
  const clx_tensor count = single(rt, CLX_I64);
  assert_ok(clx_nonzero(rt, &dst, &count, &src));
  assert_holds(rt, &dst, 1, 2, 0);
  assert_holds(rt, &count, 2);
}

static void too_little_room_is_reported_once(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor src = VECTOR(rt, CLX_F32, 1, 2, 3, 4);
  const clx_tensor mask = VECTOR(rt, CLX_BOOL, 1, 0, 1, 1);
  const clx_tensor dst = VECTOR(rt, CLX_F32, 0, 0);
  const clx_tensor count = single(rt, CLX_I64);
  assert_ok(clx_masked_select(rt, &dst, &count, &src, &mask));
  assert_fails(clx_sync(rt), CLX_ERROR_CAPACITY, "there are 3 results, but dst has room for 2");
  assert_holds(rt, &dst, 1, 3);
  assert_holds(rt, &count, 3);
}

static int64_t passing(clx_runtime *rt, const clx_tensor *src, clx_comparison comparison, clx_scalar pivot) {
  const clx_tensor dst = tensor_of(rt, src->dtype, 1, src->shape, NULL);
  const clx_tensor point = single(rt, CLX_I64);
  int64_t count = 0;
  assert_ok(clx_partition(rt, &dst, &point, src, comparison, pivot));
  assert_ok(clx_read(rt, &count, &point));
  return count;
}

static void a_pivot_is_not_rounded(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor bytes = VECTOR(rt, CLX_U8, 0, 2, 3, 255);
  const clx_tensor floats = VECTOR(rt, CLX_F32, 0.1, 0x1p24, INFINITY, NAN);
  const clx_tensor wide = VECTOR(rt, CLX_I128, 0x1p100, -0x1p127);
  assert_int_equal(passing(rt, &bytes, CLX_LT, clx_float(2.5)), 2);
  assert_int_equal(passing(rt, &bytes, CLX_EQ, clx_float(2.5)), 0);
  assert_int_equal(passing(rt, &bytes, CLX_LT, clx_int(256)), 4);
  assert_int_equal(passing(rt, &bytes, CLX_GT, clx_float(-0.5)), 4);
  assert_int_equal(passing(rt, &floats, CLX_LE, clx_float(0.1)), 0);
  assert_int_equal(passing(rt, &floats, CLX_GE, clx_int((1 << 24) + 1)), 1);
  assert_int_equal(passing(rt, &floats, CLX_LT, clx_float(1e300)), 2);
  assert_int_equal(passing(rt, &floats, CLX_NE, clx_float(NAN)), 4);
  assert_int_equal(passing(rt, &wide, CLX_LT, clx_int128(INT64_C(1) << 36, 1)), 2);
  assert_int_equal(passing(rt, &wide, CLX_GT, clx_float(-0x1p128)), 2);
}

static void nothing_waits_for_the_device(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor src = VECTOR(rt, CLX_F32, 5, 1, 4, 0);
  const clx_tensor mask = VECTOR(rt, CLX_BOOL, 1, 0, 1, 1);
  const clx_tensor count = single(rt, CLX_I64);
  const clx_tensor result = single(rt, CLX_BOOL);
  cl_event gate = clCreateUserEvent(context_of(rt), NULL);
  assert_false(clEnqueueBarrierWithWaitList(clx_runtime_queue(rt), 1, &gate, NULL));
  assert_ok(clx_partition(rt, &src, &count, &src, CLX_LT, clx_int(2)));
  assert_ok(clx_is_partitioned(rt, &result, &src, CLX_LT, clx_int(2)));
  assert_ok(clx_masked_select(rt, NULL, &count, &src, &mask));
  assert_false(clSetUserEventStatus(gate, CL_COMPLETE));
  clReleaseEvent(gate);
  assert_holds(rt, &src, 1, 0, 5, 4);
  assert_holds(rt, &result, 1);
  assert_holds(rt, &count, 3);
}

static void wrong_arguments_are_named(void **state) {
  clx_runtime *rt = *state;
  const clx_tensor data = VECTOR(rt, CLX_F32, 1, 2, 3);
  const clx_tensor aliased = view_of(&data, 0, SHAPE(3), LIST(0));
  const clx_tensor pair = view_of(&data, 0, SHAPE(2), NULL);
  const clx_tensor mask = VECTOR(rt, CLX_BOOL, 1, 0, 1);
  const clx_tensor complex = VECTOR(rt, CLX_C64, 1);
  const clx_tensor count = single(rt, CLX_I64);
  const clx_tensor columns = tensor_of(rt, CLX_I64, SHAPE(3, 2), NULL);
  assert_refused(clx_masked_fill(rt, &aliased, clx_int(1), &mask), "may overlap itself");
  assert_refused(clx_masked_fill(rt, &data, clx_int(1), &data), "mask has dtype f32");
  assert_refused(clx_masked_fill(rt, &pair, clx_int(1), &mask),
                 "mask has shape (3), which does not broadcast to (2)");
  assert_refused(clx_masked_select(rt, NULL, NULL, &data, &mask), "count is NULL");
  assert_refused(clx_nonzero(rt, &columns, &count, &data), "dst has extent 2 on dim 1, but src has rank 1");
  assert_refused(clx_nonzero(rt, NULL, &columns, &data), "count has rank 2");
  assert_refused(clx_is_partitioned(rt, &count, &data, CLX_LT, clx_int(0)), "result has dtype i64");
  assert_refused(clx_partition_point(rt, &count, &complex, CLX_LT, clx_int(0)), "no order");
  assert_refused(clx_partition_point(rt, &count, &data, CLX_LT, clx_complex(0, 1)), "pivot is 0+1i");
  assert_refused(clx_partition(rt, &pair, &count, &data, CLX_LT, clx_int(0)),
                 "dst has 2 elements, but src has 3");
  assert_holds(rt, &data, 1, 2, 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DEVICE_TEST(a_broadcast_mask_counts_in_every_row),
      DEVICE_TEST(any_nonzero_byte_counts_once),
      DEVICE_TEST(a_value_never_passes_through_a_double),
      DEVICE_TEST(a_position_never_passes_through_a_float),
      DEVICE_TEST(zero_is_tested_by_value),
      DEVICE_TEST(too_little_room_is_reported_once),
      DEVICE_TEST(a_pivot_is_not_rounded),
      DEVICE_TEST(nothing_waits_for_the_device),
      DEVICE_TEST(wrong_arguments_are_named),
  };
  return cmocka_run_group_tests(tests, open_runtime, close_runtime);
}
