#include "device.h"

#include <inttypes.h>
#include <stdlib.h>

cl_command_queue out_of_order_queue(const clx_runtime *rt) {
  return clCreateCommandQueue(context_of(rt), device_of(rt), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
}

int open_runtime(void **state) {
  clx_runtime *first = NULL;
  if (clx_runtime_create(NULL, NULL, &first) != CLX_OK) {
    print_error("%s\n", clx_error_message());
    return -1;
  }
  *state = share_with(first, (clx_options){0});
  clx_runtime_destroy(first);
  return 0;
}

int close_runtime(void **state) {
  clx_runtime_destroy(*state);
  return 0;
}

static clx_tensor kept[64];
static int kept_count;

clx_tensor keep(clx_tensor tensor) {
  assert_true(kept_count < COUNT_OF(kept));
  return kept[kept_count++] = tensor;
}

int release_kept(void **state) {
  while (kept_count > 0)
    clx_tensor_release(&kept[--kept_count]);
  return clx_sync(*state) == CLX_OK ? 0 : -1;
}

clx_runtime *share_with(clx_runtime *rt, clx_options options) {
  clx_runtime *shared = NULL;
  options.size = sizeof options;
  const bool is_out_of_order = getenv("CLINDEX_TEST_OUT_OF_ORDER") != NULL;
  cl_command_queue queue = is_out_of_order ? out_of_order_queue(rt) : NULL;
  assert_true(queue || !is_out_of_order);
  assert_ok(clx_runtime_share(rt, queue, &options, &shared));
  if (queue)
    clReleaseCommandQueue(queue);
  return shared;
}

cl_context context_of(const clx_runtime *rt) {
  cl_context context = NULL;
  assert_false(
      clGetCommandQueueInfo(clx_runtime_queue(rt), CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL));
  return context;
}

cl_device_id device_of(const clx_runtime *rt) {
  cl_device_id device = NULL;
  assert_false(
      clGetCommandQueueInfo(clx_runtime_queue(rt), CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL));
  return device;
}

clx_stats stats_of(clx_runtime *rt) {
  clx_stats stats = {.size = sizeof stats};
  assert_ok(clx_runtime_stats(rt, &stats));
  return stats;
}

clx_tensor tensor_of(clx_runtime *rt, clx_dtype dtype, int rank, const int64_t *shape, const double *values) {
  const int64_t size = (int64_t)clx_dtype_size(dtype);
  clx_tensor tensor;
  assert_ok(clx_tensor_create(rt, &tensor, dtype, rank, shape));
  char *host = allocate(element_count(&tensor) * size);
  for (int64_t at = 0; values && at < element_count(&tensor); at++)
    element_convert(host + at * size, dtype, &values[at], CLX_F64);
  assert_ok(clx_write(rt, &tensor, host));
  free(host);
  return keep(tensor);
}

clx_tensor iota(clx_runtime *rt, clx_dtype dtype, int rank, const int64_t *shape) {
  clx_tensor tensor;
  assert_ok(clx_tensor_wrap(&tensor, NULL, 0, dtype, rank, shape, NULL));
  double *values = allocate(element_count(&tensor) * (int64_t)sizeof *values);
  for (int64_t at = 0; at < element_count(&tensor); at++)
    values[at] = (double)at;
  tensor = tensor_of(rt, dtype, rank, shape, values);
  free(values);
  return tensor;
}

clx_tensor view_of(const clx_tensor *tensor, int64_t offset, int rank, const int64_t *shape,
                   const int64_t *strides) {
  clx_tensor view;
  assert_ok(clx_tensor_wrap(&view, tensor->buffer, offset, tensor->dtype, rank, shape, strides));
  return view;
}

void check_values(clx_runtime *rt, const clx_tensor *tensor, int64_t count, const double *values) {
  const int64_t size = (int64_t)clx_dtype_size(tensor->dtype);
  assert_int_equal(element_count(tensor), count);
  char *host = allocate(count * size);
  assert_ok(clx_read(rt, host, tensor));
  for (int64_t at = 0; at < count; at++) {
    double value = 0;
    element_convert(&value, CLX_F64, host + at * size, tensor->dtype);
    if (value != values[at])
      fail_msg("element %" PRId64 " is %g, not %g", at, value, values[at]);
  }
  free(host);
}
