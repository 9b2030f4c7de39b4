/* A filter is an operation on a mask or a predicate, checked and in one form. */
#ifndef CLINDEX_FILTER_H
#define CLINDEX_FILTER_H

#include "common/nest.h"
#include "tensor/tensor.h"

/* Tensors that it lacks are zeroed. Without a mask, src's own elements are tested. The mask has the shape of
 * the tensor that is no list. */
struct filter {
  clx_operation operation;
  clx_tensor dst, src, mask;
  clx_tensor total; /* the count, the point or the result */
  struct predicate predicate;
  struct wide value;
};

static inline const char *cx_total_name(clx_operation operation) {
  return operation == CLX_OP_IS_PARTITIONED  ? "result"
         : operation > CLX_OP_IS_PARTITIONED ? "point"
                                             : "count";
}

/* `element COMPARISON pivot`, exactly. */
clx_status cx_make_predicate(struct predicate *predicate, clx_dtype dtype, clx_comparison comparison,
                             clx_scalar pivot);

#endif
