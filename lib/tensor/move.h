/* A move is a copy, a fill or any operation with an index but a bag, checked and in one form. */
#ifndef CLINDEX_MOVE_H
#define CLINDEX_MOVE_H

#include "common/number.h"
#include "tensor/tensor.h"

enum indexing { INDEXES_NOTHING, INDEXES_SRC, INDEXES_DST };

/* What a value of the index names: a slice of the indexed tensor, an element of it, or with the others along
 * the index's last axis a slice. The strategies know only the first. */
enum form { BY_SLICE, BY_ELEMENT, BY_TUPLE };

/* Apart from the indexed axis, dst and src have the same shape. A fill has no src, and a copy no index:
 * those tensors are zeroed. */
struct move {
  clx_operation operation; /* under which a bad index is reported; 0 if another step reports it */
  int combine;
  enum indexing indexing;
  enum form form;
  int dim; /* of the indexed tensor; in the other, the index's axes begin there */
  clx_tensor dst, src, index;
  struct wide value;
  bool excludes_self;
  /* The index holds offsets, or -1 for none. The indexed view may overlap itself, but no named slices do. */
  bool is_flat;
  int64_t position_step; /* if not 0, as in struct index_source */
};

static inline bool cx_reduces(int combine) {
  return combine >= COMBINE_ADD;
}

static inline bool cx_calculates(int combine) {
  return cx_reduces(combine) && combine <= COMBINE_MEAN;
}

/* Whether a reduction needs more than an element of dst, so that all the terms for it must come together. */
static inline bool cx_keeps_sums(int combine, clx_dtype dst) {
  return combine == COMBINE_MEAN || (cx_calculates(combine) && cx_is_half(dst));
}

#endif
