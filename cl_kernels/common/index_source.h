/* What a kernel of either family is told about an index. */
#ifndef CLINDEX_INDEX_SOURCE_H
#define CLINDEX_INDEX_SOURCE_H

#include "common/shared.h"

struct index_source {
  i64 offset;
  i64 bound, stride; /* of the axis that is indexed */
  i64 padding;
  i64 position_step; /* from one position to the next, in the index as the caller gave it */
  i32 rank;          /* of the index, with neighbouring axes merged; 0 without one */
  i32 size, is_signed, has_padding;
  i32 scatters;      /* dst is indexed, not src */
  i32 excludes_self; /* a reduction starts from its identity, not from dst */
  u32 operation;     /* for the fault log; 0 if another launch reports this index */
  i32 is_plain;      /* the CPU family's points need no queue for it */
};

#endif
