/* What the host tells the kernels for embedding bags. A piece is some columns of one bag. */
#ifndef CLINDEX_BAGS_H
#define CLINDEX_BAGS_H

#include "common/board.h"
#include "common/index_source.h"
#include "common/number.h"

/* Offsets and strides in dst and in the table count words, which in the CPU family are elements. */
struct bags {
  struct ticket ticket;
  struct shares shares;
  i64 pieces, pieces_per_bag;
  i64 count, width; /* of the bags, and of a row */
  i64 dst_offset, dst_stride, dst_column;
  i64 src_offset, src_column;
  i64 index_step, offsets_step, weights_offset, weights_step;
  struct wide one; /* the weight where there are none */
  struct index_source index;
  struct index_source offsets; /* its bound is the length of the index */
  u32 reciprocal;              /* of pieces_per_bag */
  u32 prefetches;              /* the table is not in the cache */
};

#endif
