/* clx_reshape: the one view that may not exist. */
#include "tensor/view.h"

static clx_status infer_shape(int64_t *inferred, int rank, const int64_t *shape, const clx_tensor *tensor) {
  int open = -1;
  for (int axis = 0; shape && axis < rank && axis < CLX_MAX_RANK; axis++) {
    if (shape[axis] == -1 && open >= 0)
      return REFUSE("shape has -1 on both dim %d and dim %d", open, axis);
    open = shape[axis] == -1 ? axis : open;
    inferred[axis] = shape[axis] == -1 ? 1 : shape[axis];
  }
  TRY(cx_check_shape(rank, shape ? inferred : NULL, "view"));
  int64_t known = 1;
  for (int axis = 0; axis < rank; axis++)
    known *= inferred[axis];
  const int64_t count = cx_count(tensor);
  char text[SHAPE_TEXT_BYTES];
  if (open < 0 ? known != count : known == 0 || count % known != 0)
    return REFUSE("shape is %s, but tensor has %" PRId64 " elements", cx_shape_text(text, rank, shape),
                  count);
  if (open >= 0)
    inferred[open] = count / known;
  return CLX_OK;
}

/* From the fastest axis up, each new extent is cut from a stretch of old axes that are evenly spaced. */
static bool find_strides(int64_t *strides, int rank, const int64_t *shape, const clx_tensor *tensor) {
  int old = tensor->rank - 1;
  int64_t left = 1;
  int64_t stride = 1;
  for (int axis = rank - 1; axis >= 0 && shape[axis] > 0; axis--) {
    for (; left % shape[axis] != 0; old--) {
      if (tensor->shape[old] == 1)
        continue;
      if (left == 1)
        stride = tensor->strides[old];
      else if (tensor->strides[old] != left * stride)
        return false;
      left *= tensor->shape[old];
    }
    strides[axis] = stride;
    stride *= shape[axis];
    left /= shape[axis];
  }
  return true;
}

bool cx_as_vector(clx_tensor *view, const clx_tensor *tensor) {
  clx_tensor vector = {tensor->buffer, tensor->offset, tensor->dtype, 1, {cx_count(tensor)}, {1}};
  if (!find_strides(vector.strides, 1, vector.shape, tensor))
    return false;
  *view = vector;
  return true;
}

clx_status clx_reshape(clx_tensor *view, const clx_tensor *tensor, int rank, const int64_t *shape) {
  cx_enter(__func__);
  TRY(cx_require(view, "view"));
  TRY(cx_check_tensor(tensor, "tensor"));
  int64_t extents[CLX_MAX_RANK] = {0};
  int64_t strides[CLX_MAX_RANK] = {0};
  TRY(infer_shape(extents, rank, shape, tensor));
  const bool is_empty = cx_count(tensor) == 0;
  char texts[3][SHAPE_TEXT_BYTES];
  if (!is_empty && !find_strides(strides, rank, extents, tensor))
    return REFUSE("shape %s would need a copy of tensor, which has shape %s and strides %s",
                  cx_shape_text(texts[0], rank, extents),
                  cx_shape_text(texts[1], tensor->rank, tensor->shape),
                  cx_shape_text(texts[2], tensor->rank, tensor->strides));
  return cx_wrap(view, tensor->buffer, tensor->offset, tensor->dtype, rank, extents,
                 is_empty ? NULL : strides);
}
