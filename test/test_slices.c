/* The slice suite's cases, against loops over their starts, limits and steps. */
#include "device.h"
#include "slice_cases.h"

#include <stdlib.h>

static clx_tensor laid_out(clx_runtime *rt, const struct slice_case *slice, const int64_t *shape,
                           bool is_column_major) {
  clx_tensor tensor;
  assert_ok(clx_tensor_create(rt, &tensor, slice->dtype, slice->rank, shape));
  for (int axis = 0; is_column_major && axis < slice->rank; axis++)
    tensor.strides[axis] = axis ? tensor.strides[axis - 1] * shape[axis - 1] : 1;
  return tensor;
}

static void check_slice(clx_runtime *rt, const struct slice_case *slice, const char *noise) {
  const int64_t size = (int64_t)clx_dtype_size(slice->dtype);
  int64_t shape[SLICE_RANK] = {0};
  clx_tensor whole = laid_out(rt, slice, slice->shape, slice->src_is_column_major);
  clx_tensor view = whole;
  const clx_tensor stored = view_of(&whole, 0, SHAPE(element_count(&whole)), NULL);
  assert_ok(clx_write(rt, &stored, noise));
  for (int dim = 0; dim < slice->rank; dim++) {
    assert_ok(clx_slice(&view, &view, dim, slice->starts[dim], slice->limits[dim], slice->steps[dim]));
    for (int64_t at = slice->starts[dim]; at < slice->limits[dim]; at += slice->steps[dim])
      shape[dim]++;
  }
  clx_tensor dst = laid_out(rt, slice, shape, slice->dst_is_column_major);
  char *result = allocate(element_count(&dst) * size);
  assert_ok(clx_copy(rt, &dst, &view));
  assert_ok(clx_read(rt, result, &dst));
  for (int64_t position = 0; position < element_count(&dst); position++) {
    int64_t offset = 0;
    int64_t rest = position;
    for (int dim = slice->rank - 1; dim >= 0; rest /= dst.shape[dim--])
      offset += (slice->starts[dim] + rest % dst.shape[dim] * slice->steps[dim]) * whole.strides[dim];
    assert_memory_equal(result + position * size, noise + offset * size, (size_t)size);
  }
  free(result);
  clx_tensor_release(&whole);
  clx_tensor_release(&dst);
}

static void every_slice_is_copied_out(void **state) {
  enum { MOST_ELEMENTS = 1 << 26 };
  uint64_t seed = test_seed();
  uint64_t *noise = allocate((int64_t)MOST_ELEMENTS * 4);
  for (int64_t at = 0; at < MOST_ELEMENTS / 2; at++)
    noise[at] = random_bits(&seed);
  for (int number = 0; number < SLICE_CASES; number++) {
    const struct slice_case slice = slice_case(number);
    check_slice(*state, &slice, (const char *)noise);
  }
  free(noise);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_slice_is_copied_out)};
  return cmocka_run_group_tests(tests, open_runtime, close_runtime);
}
