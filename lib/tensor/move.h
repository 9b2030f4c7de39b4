/* A move is any of the operations, checked and in one form. */
#ifndef CLINDEX_MOVE_H
#define CLINDEX_MOVE_H

#include "common/number.h"
#include "tensor/tensor.h"

enum indexing { INDEXES_NOTHING, INDEXES_SRC, INDEXES_DST };

/* Apart from the indexed axis, dst and src have the same shape. A fill has no src, and a copy no index:
 * those tensors are zeroed. */
struct move {
  clx_operation operation;
  int combine;
  enum indexing indexing;
  int dim; /* of the indexed tensor; in the other, the index's axes begin there */
  clx_tensor dst, src, index;
  struct wide value;
  bool is_misaligned; /* a tensor lies in host memory that does not begin at a multiple of 16 bytes */
};

#endif
