#include "tensor/tensor.h"

#include <stdio.h>

/* Beyond any buffer, and far enough from 2^63 that a few such offsets can be added. */
static const int64_t FARTHEST_OFFSET = INT64_C(1) << 60;

const char *cx_shape_text(char text[SHAPE_TEXT_BYTES], int rank, const int64_t *shape) {
  size_t used = 0;
  text[used++] = '(';
  for (int axis = 0; axis < rank; axis++)
    used +=
        (size_t)snprintf(text + used, SHAPE_TEXT_BYTES - used, "%s%" PRId64, axis ? ", " : "", shape[axis]);
  snprintf(text + used, SHAPE_TEXT_BYTES - used, ")");
  return text;
}

clx_status cx_check_shape(int rank, const int64_t *shape, const char *name) {
  if (rank < 0 || rank > CLX_MAX_RANK)
    return REFUSE("%s has rank %d, but ranks run from 0 to %d", name, rank, CLX_MAX_RANK);
  if (rank > 0 && !shape)
    return REFUSE("%s has rank %d, but shape is NULL", name, rank);
  int64_t count = 1;
  for (int axis = 0; axis < rank; axis++) {
    char text[SHAPE_TEXT_BYTES];
    if (shape[axis] < 0)
      return REFUSE("%s has a negative extent, %" PRId64 ", on dim %d", name, shape[axis], axis);
    if (__builtin_mul_overflow(count, cx_max(shape[axis], 1), &count))
      return REFUSE("%s has shape %s, whose extents multiply to 2^63 or more", name,
                    cx_shape_text(text, rank, shape));
  }
  return CLX_OK;
}

int64_t cx_count(const clx_tensor *tensor) {
  int64_t count = 1;
  for (int axis = 0; axis < tensor->rank; axis++)
    count = cx_times(count, tensor->shape[axis]);
  return count;
}

static bool is_near(int64_t offset) {
  return offset >= -FARTHEST_OFFSET && offset <= FARTHEST_OFFSET;
}

static bool find_reach(struct reach *reach, const clx_tensor *tensor) {
  reach->low = reach->high = tensor->offset;
  for (int axis = 0; axis < tensor->rank && is_near(reach->low) && is_near(reach->high); axis++) {
    int64_t span = 0;
    if (__builtin_mul_overflow(cx_max(tensor->shape[axis] - 1, 0), tensor->strides[axis], &span) ||
        !is_near(span))
      return false;
    *(span < 0 ? &reach->low : &reach->high) += span;
  }
  return is_near(reach->low) && is_near(reach->high);
}

struct reach cx_reach(const clx_tensor *tensor) {
  struct reach reach;
  find_reach(&reach, tensor);
  return reach;
}

clx_status cx_check_tensor(const clx_tensor *tensor, const char *name) {
  TRY(cx_require(tensor, name));
  TRY(cx_check_dtype(tensor->dtype, name));
  TRY(cx_check_shape(tensor->rank, tensor->shape, name));
  struct reach reach;
  char shape[SHAPE_TEXT_BYTES];
  char strides[SHAPE_TEXT_BYTES];
  if (!find_reach(&reach, tensor))
    return REFUSE("%s reaches past 2^60 elements, with shape %s, strides %s and offset %" PRId64, name,
                  cx_shape_text(shape, tensor->rank, tensor->shape),
                  cx_shape_text(strides, tensor->rank, tensor->strides), tensor->offset);
  return CLX_OK;
}

clx_status cx_check_inside(const clx_tensor *tensor, size_t buffer_bytes, const char *name) {
  const struct reach reach = cx_reach(tensor);
  const uint64_t room = buffer_bytes / clx_dtype_size(tensor->dtype);
  if (reach.low < 0 || (uint64_t)reach.high >= room)
    return REFUSE("%s reaches element %" PRId64 ", but its buffer holds %" PRIu64 " of %s", name,
                  reach.low < 0 ? reach.low : reach.high, room, clx_dtype_name(tensor->dtype));
  return CLX_OK;
}

int cx_axes_by_stride(const clx_tensor *tensor, int axes[CLX_MAX_RANK]) {
  int count = 0;
  for (int axis = tensor->rank - 1; axis >= 0; axis--) {
    if (tensor->shape[axis] <= 1)
      continue;
    int at = count++;
    for (; at > 0 && cx_abs(tensor->strides[axes[at - 1]]) > cx_abs(tensor->strides[axis]); at--)
      axes[at] = axes[at - 1];
    axes[at] = axis;
  }
  return count;
}

clx_status cx_check_writable(const clx_tensor *tensor, const char *name) {
  int axes[CLX_MAX_RANK];
  const int count = cx_count(tensor) ? cx_axes_by_stride(tensor, axes) : 0;
  int64_t reach = 0;
  for (int at = 0; at < count; at++) {
    const int64_t stride = tensor->strides[axes[at]];
    if (cx_abs(stride) <= reach)
      return REFUSE("%s may overlap itself: dim %d has stride %" PRId64
                    ", and its faster axes reach %" PRId64,
                    name, axes[at], stride, reach);
    reach += (tensor->shape[axes[at]] - 1) * cx_abs(stride);
  }
  return CLX_OK;
}

clx_status cx_resolve_dim(int *dim, int rank, const char *name) {
  if (*dim < -rank || *dim >= rank)
    return REFUSE("dim is %d, but %s has rank %d", *dim, name, rank);
  *dim += *dim < 0 ? rank : 0;
  return CLX_OK;
}

bool cx_may_overlap(const clx_tensor *a, const clx_tensor *b) {
  if (a->buffer != b->buffer || cx_count(a) == 0 || cx_count(b) == 0)
    return false;
  const struct reach first = cx_reach(a);
  const struct reach second = cx_reach(b);
  const int64_t first_size = cx_dtype(a->dtype)->size;
  const int64_t second_size = cx_dtype(b->dtype)->size;
  return first.low * first_size < (second.high + 1) * second_size &&
         second.low * second_size < (first.high + 1) * first_size;
}

bool cx_is_dense(const clx_tensor *tensor) {
  int64_t stride = 1;
  for (int axis = tensor->rank - 1; axis >= 0; axis--) {
    if (tensor->shape[axis] != 1 && tensor->strides[axis] != stride)
      return false;
    stride *= tensor->shape[axis];
  }
  return true;
}
