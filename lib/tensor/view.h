/* Views that the library makes for itself. They leave the error message naming the caller's function. */
#ifndef CLINDEX_VIEW_H
#define CLINDEX_VIEW_H

#include "tensor/tensor.h"

/* As clx_tensor_wrap. */
clx_status cx_wrap(clx_tensor *tensor, cl_mem buffer, int64_t offset, clx_dtype dtype, int rank,
                   const int64_t *shape, const int64_t *strides);

/* As clx_broadcast, for a checked tensor and shape. Extra leading axes of extent 1 are dropped. */
clx_status cx_broadcast(clx_tensor *view, const clx_tensor *tensor, int rank, const int64_t *shape,
                        const char *name);

/* The elements in row-major order along one axis, if they are evenly spaced. */
bool cx_as_vector(clx_tensor *view, const clx_tensor *tensor);

static inline void cx_append_axis(clx_tensor *tensor, int64_t extent, int64_t stride) {
  tensor->shape[tensor->rank] = extent;
  tensor->strides[tensor->rank++] = stride;
}

#endif
