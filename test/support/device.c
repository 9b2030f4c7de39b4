#include "device.h"

#include "runtime/runtime.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static void print_view(const char *name, const clx_tensor *view) {
  print_error("%s %s at %" PRId64 ":", name, view->dtype ? clx_dtype_name(view->dtype) : "none",
              view->offset);
  for (int axis = 0; axis < view->rank; axis++)
    print_error(" %" PRId64 "*%" PRId64, view->shape[axis], view->strides[axis]);
  print_error("\n");
}

static void check_deferred_error(clx_status status, int64_t first_bad) {
  char words[64];
  snprintf(words, sizeof words, "index[%" PRId64 "] is ", first_bad);
  if (first_bad < 0)
    assert_ok(status);
  else
    assert_fails(status, CLX_ERROR_INDEX, words);
}

/* Where there is arithmetic, a NaN's payload is free. Otherwise every bit must be the same. */
static void compare(const struct call *call, const char *result, const char *expected, int64_t bytes,
                    const char *strategy) {
  const size_t size = clx_dtype_size(call->dst.dtype);
  const bool computes =
      call->operation == CLX_OP_INDEX_ADD || (call->src.dtype && call->src.dtype != call->dst.dtype);
  for (size_t at = 0; at < (size_t)bytes; at += size) {
    if (memcmp(result + at, expected + at, size) == 0 ||
        (computes && element_matches(result + at, expected + at, call->dst.dtype)))
      continue;
    print_view("dst", &call->dst);
    print_view("src", &call->src);
    print_view("index", &call->index);
    fail_msg("operation %d on dim %d, by %s, is wrong at element %zu", call->operation, call->dim, strategy,
             at / size);
  }
}

bool needs_rare_program(clx_runtime *rt, const struct call *call) {
  return stats_of(rt).family == CLX_FAMILY_GPU &&
         (call->dst.rank > SHALLOW_AXES || call->index.rank > SHALLOW_INDEX_AXES);
}

/* A device may lack f64 arithmetic, or cut long loops short. */
static bool is_beyond_device(clx_runtime *rt, const struct call *call) {
  clx_explanation plan = {.size = sizeof plan};
  return (!rt->limits.has_f64 || rt->limits.cuts_loops) &&
         clx_explain(rt, &plan, call->operation, &call->dst, &call->src, call->dim, &call->index) ==
             CLX_ERROR_UNSUPPORTED;
}

void check_call(clx_runtime *rt, uint64_t *seed, struct call call, unsigned aliasing) {
  enum { OPERANDS = 3, LARGEST_SIZE = 16 };
  if (is_beyond_device(rt, &call))
    return;
  clx_tensor *const views[OPERANDS] = {&call.dst, &call.src, &call.index};
  const int homes[OPERANDS] = {0, aliasing & SRC_IN_DST ? 0 : 1, aliasing & INDEX_IN_DST ? 0 : 2};
  int64_t bytes[OPERANDS] = {0};
  char *hosts[OPERANDS];
  clx_tensor buffers[OPERANDS];
  for (int at = 0; at < OPERANDS; at++) {
    const int64_t needed =
        (view_room(views[at]) * (int64_t)clx_dtype_size(views[at]->dtype) / LARGEST_SIZE + 1) * LARGEST_SIZE;
    bytes[homes[at]] = needed > bytes[homes[at]] ? needed : bytes[homes[at]];
  }
  for (int at = 0; at < OPERANDS; at++) {
    hosts[at] = allocate(bytes[at]);
    if (views[at]->dtype)
      draw_data(seed, hosts[at], bytes[at] / (int64_t)clx_dtype_size(views[at]->dtype), views[at]->dtype);
  }
  if (call.index.dtype)
    draw_indices(seed, hosts[homes[2]], &call);
  for (int at = 0; at < OPERANDS; at++) {
    assert_ok(clx_tensor_create(rt, &buffers[at], CLX_U8, 1, &bytes[at]));
    assert_ok(clx_write(rt, &buffers[at], hosts[at]));
    views[at]->buffer = buffers[homes[at]].buffer;
  }
  char *expected = memcpy(allocate(bytes[0]), hosts[0], (size_t)bytes[0]);
  char *result = allocate(bytes[0]);
  assert_ok(library_call(rt, &call));
  const char *strategy = stats_of(rt).strategy;
  const int64_t first_bad =
      reference_call(&call, (struct memory){expected, hosts[homes[1]], hosts[homes[2]]});
  check_deferred_error(clx_read(rt, result, &buffers[0]), first_bad);
  compare(&call, result, expected, bytes[0], strategy);
  for (int at = 0; at < OPERANDS; at++) {
    clx_tensor_release(&buffers[at]);
    free(hosts[at]);
  }
  free(expected);
  free(result);
}
