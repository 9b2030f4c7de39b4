#include "tensor/view.h"

clx_status cx_wrap(clx_tensor *tensor, cl_mem buffer, int64_t offset, clx_dtype dtype, int rank,
                   const int64_t *shape, const int64_t *strides) {
  TRY(cx_require(tensor, "tensor"));
  TRY(cx_check_shape(rank, shape, "tensor"));
  clx_tensor result = {.buffer = buffer, .offset = offset, .dtype = dtype, .rank = rank};
  int64_t dense = 1;
  for (int axis = rank - 1; axis >= 0; axis--) {
    result.shape[axis] = shape[axis];
    result.strides[axis] = strides ? strides[axis] : dense;
    dense *= cx_max(shape[axis], 1);
  }
  TRY(cx_check_tensor(&result, "tensor"));
  *tensor = result;
  return CLX_OK;
}

clx_status clx_tensor_wrap(clx_tensor *tensor, cl_mem buffer, int64_t offset, clx_dtype dtype, int rank,
                           const int64_t *shape, const int64_t *strides) {
  cx_enter(__func__);
  return cx_wrap(tensor, buffer, offset, dtype, rank, shape, strides);
}

/* Checks what every view function takes. `dim` may be NULL. */
static clx_status begin_view(const char *function, const clx_tensor *view, const clx_tensor *tensor,
                             int *dim) {
  cx_enter(function);
  TRY(cx_require(view, "view"));
  TRY(cx_check_tensor(tensor, "tensor"));
  return dim ? cx_resolve_dim(dim, tensor->rank, "tensor") : CLX_OK;
}

static void drop_axis(clx_tensor *tensor, int dim) {
  tensor->rank--;
  for (int axis = dim; axis < tensor->rank; axis++) {
    tensor->shape[axis] = tensor->shape[axis + 1];
    tensor->strides[axis] = tensor->strides[axis + 1];
  }
  tensor->shape[tensor->rank] = tensor->strides[tensor->rank] = 0;
}

/* Keeps `count` elements of an axis. A step that is never taken may be too large to multiply by. */
static void narrow_axis(clx_tensor *tensor, int dim, int64_t start, int64_t count, int64_t step) {
  int64_t stride = 0;
  tensor->offset += count ? start * tensor->strides[dim] : 0;
  tensor->shape[dim] = count;
  if (!__builtin_mul_overflow(tensor->strides[dim], step, &stride))
    tensor->strides[dim] = stride;
}

static int64_t clamp_bound(int64_t bound, int64_t extent, int64_t step) {
  if (bound < 0)
    return cx_max(bound + extent, step < 0 ? -1 : 0);
  return cx_min(bound, step < 0 ? extent - 1 : extent);
}

clx_status clx_slice(clx_tensor *view, const clx_tensor *tensor, int dim, int64_t start, int64_t stop,
                     int64_t step) {
  TRY(begin_view(__func__, view, tensor, &dim));
  if (step == 0)
    return REFUSE("step is 0");
  start = clamp_bound(start, tensor->shape[dim], step);
  stop = clamp_bound(stop, tensor->shape[dim], step);
  const int64_t count = divide_up(step > 0 ? stop - start : start - stop, cx_abs(cx_max(step, -INT64_MAX)));
  *view = *tensor;
  narrow_axis(view, dim, start, count, step);
  return CLX_OK;
}

clx_status clx_flip(clx_tensor *view, const clx_tensor *tensor, int dim) {
  TRY(begin_view(__func__, view, tensor, &dim));
  *view = *tensor;
  narrow_axis(view, dim, view->shape[dim] - 1, view->shape[dim], -1);
  return CLX_OK;
}

clx_status clx_select(clx_tensor *view, const clx_tensor *tensor, int dim, int64_t index) {
  TRY(begin_view(__func__, view, tensor, &dim));
  const int64_t extent = tensor->shape[dim];
  if (index < -extent || index >= extent)
    return REFUSE("index is %" PRId64 ", outside an extent of %" PRId64, index, extent);
  *view = *tensor;
  narrow_axis(view, dim, index < 0 ? index + extent : index, 1, 1);
  drop_axis(view, dim);
  return CLX_OK;
}

clx_status clx_permute(clx_tensor *view, const clx_tensor *tensor, const int *order) {
  TRY(begin_view(__func__, view, tensor, NULL));
  if (tensor->rank > 0)
    TRY(cx_require(order, "order"));
  clx_tensor result = *tensor;
  unsigned used = 0;
  for (int axis = 0; axis < tensor->rank; axis++) {
    int dim = order[axis];
    TRY(cx_resolve_dim(&dim, tensor->rank, "tensor"));
    if (used & 1U << dim)
      return REFUSE("order names dim %d twice", dim);
    used |= 1U << dim;
    result.shape[axis] = tensor->shape[dim];
    result.strides[axis] = tensor->strides[dim];
  }
  *view = result;
  return CLX_OK;
}

clx_status cx_broadcast(clx_tensor *view, const clx_tensor *tensor, int rank, const int64_t *shape,
                        const char *name) {
  clx_tensor result = {.buffer = tensor->buffer, .offset = tensor->offset, .dtype = tensor->dtype};
  for (int axis = 0; axis < rank; axis++)
    cx_append_axis(&result, shape[axis], 0);
  for (int from = 0; from < tensor->rank; from++) {
    const int axis = from + rank - tensor->rank;
    char own[SHAPE_TEXT_BYTES];
    char wanted[SHAPE_TEXT_BYTES];
    if (axis >= 0 && tensor->shape[from] == shape[axis])
      result.strides[axis] = tensor->strides[from];
    else if (tensor->shape[from] != 1)
      return REFUSE("%s has shape %s, which does not broadcast to %s", name,
                    cx_shape_text(own, tensor->rank, tensor->shape), cx_shape_text(wanted, rank, shape));
  }
  *view = result;
  return CLX_OK;
}

clx_status clx_broadcast(clx_tensor *view, const clx_tensor *tensor, int rank, const int64_t *shape) {
  TRY(begin_view(__func__, view, tensor, NULL));
  TRY(cx_check_shape(rank, shape, "view"));
  if (rank < tensor->rank)
    return REFUSE("rank is %d, but tensor has rank %d", rank, tensor->rank);
  return cx_broadcast(view, tensor, rank, shape, "tensor");
}

clx_status clx_diagonal(clx_tensor *view, const clx_tensor *tensor, int64_t offset, int dim1, int dim2) {
  TRY(begin_view(__func__, view, tensor, &dim1));
  TRY(cx_resolve_dim(&dim2, tensor->rank, "tensor"));
  if (dim1 == dim2)
    return REFUSE("dim1 and dim2 are both %d", dim1);
  const int shifted = offset < 0 ? dim1 : dim2;
  const int other = offset < 0 ? dim2 : dim1;
  const int64_t shift = cx_abs(cx_max(offset, -INT64_MAX));
  const int64_t count = cx_max(cx_min(tensor->shape[other], tensor->shape[shifted] - shift), 0);
  const int64_t stride = count > 1 ? tensor->strides[dim1] + tensor->strides[dim2] : 1;
  *view = *tensor;
  narrow_axis(view, shifted, shift, count, 1);
  drop_axis(view, dim1 > dim2 ? dim1 : dim2);
  drop_axis(view, dim1 > dim2 ? dim2 : dim1);
  cx_append_axis(view, count, stride);
  return CLX_OK;
}

clx_status clx_unfold(clx_tensor *view, const clx_tensor *tensor, int dim, int64_t size, int64_t step) {
  TRY(begin_view(__func__, view, tensor, &dim));
  const int64_t extent = tensor->shape[dim];
  if (size < 0 || size > extent)
    return REFUSE("size is %" PRId64 ", but dim %d has extent %" PRId64, size, dim, extent);
  if (step < 1)
    return REFUSE("step is %" PRId64 ", but must be at least 1", step);
  if (tensor->rank == CLX_MAX_RANK)
    return REFUSE("tensor has rank %d, the most there is, and the view needs one more", tensor->rank);
  clx_tensor result = *tensor;
  cx_append_axis(&result, size, tensor->strides[dim]);
  narrow_axis(&result, dim, 0, cx_min((extent - size) / step, INT64_MAX - 1) + 1, step);
  TRY(cx_check_tensor(&result, "view"));
  *view = result;
  return CLX_OK;
}
