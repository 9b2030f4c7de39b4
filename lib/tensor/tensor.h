/* Checks of a tensor's description, and what it reaches in its buffer. */
#ifndef CLINDEX_TENSOR_H
#define CLINDEX_TENSOR_H

#include "tensor/dtype.h"

/* The offsets of the lowest and the highest element. */
struct reach {
  int64_t low, high;
};

/* `name` is always the argument's, for the message. */
clx_status cx_check_shape(int rank, const int64_t *shape, const char *name);

/* After this check, no sum of coordinates times strides overflows. The other calls assume it. */
clx_status cx_check_tensor(const clx_tensor *tensor, const char *name);

clx_status cx_check_inside(const clx_tensor *tensor, size_t buffer_bytes, const char *name);

/* Refuses a view in which two elements might be the same memory. */
clx_status cx_check_writable(const clx_tensor *tensor, const char *name);

/* Counts a negative dim from the end. */
clx_status cx_resolve_dim(int *dim, int rank, const char *name);

int64_t cx_count(const clx_tensor *tensor);

/* For a tensor that is not empty. */
struct reach cx_reach(const clx_tensor *tensor);

/* For tensors that lie inside their buffers. */
bool cx_may_overlap(const clx_tensor *a, const clx_tensor *b);

/* Whether it is dense and row-major. */
bool cx_is_dense(const clx_tensor *tensor);

/* Lists the non-unit axes from the least |stride| to the greatest, and returns their number. */
int cx_axes_by_stride(const clx_tensor *tensor, int axes[CLX_MAX_RANK]);

/* Returns `text`, holding for example "(2, 3)". */
enum { SHAPE_TEXT_BYTES = 22 * CLX_MAX_RANK + 3 };
const char *cx_shape_text(char text[SHAPE_TEXT_BYTES], int rank, const int64_t *shape);

/* Nothing is read from a tensor that is absent or empty, and nothing steps along a unit axis. */
static inline int64_t cx_stride(const clx_tensor *tensor, int axis) {
  return axis < tensor->rank && tensor->shape[axis] > 1 ? tensor->strides[axis] : 0;
}

static inline int64_t cx_abs(int64_t value) {
  return value < 0 ? -value : value;
}

static inline int64_t cx_min(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static inline int64_t cx_max(int64_t a, int64_t b) {
  return a > b ? a : b;
}

/* For estimates of work and memory: a product of sizes that stops at INT64_MAX. */
static inline int64_t cx_times(int64_t a, int64_t b) {
  int64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? INT64_MAX : product;
}

#endif
