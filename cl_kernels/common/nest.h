/* What the host tells the kernels that visit a loop nest element by element: those for an index with a value
 * for each element, for masks and for partitions. Both families use it. */
#ifndef CLINDEX_NEST_H
#define CLINDEX_NEST_H

#include "common/board.h"
#include "common/index_source.h"
#include "common/number.h"

enum { NEST_AXES = 16 };

/* In the GPU family, a nest with more axes or coordinates needs a DEEP program (offsets.cl). */
enum { SHALLOW_NEST_AXES = 4 };

/* The third tensor is called `index` whatever it is: an index, a mask, or the elements that are tested. */
struct nest_axis {
  i64 extent, dst, src, index;
  union {
    i64 position; /* the step in the index's row-major order */
    i64 shape;    /* for nonzero: an extent of src itself, from the last */
  } as;
  u32 reciprocal, shape_reciprocal;
};

/* An element passes if its key lies from `low` to `low + span`, or with `is_inverted` if it does not. The key
 * is the bits in `keep`, with the magnitude of a negative float inverted, which puts floats in order. */
struct predicate {
  struct wide keep, low, span;
  u32 is_float, is_inverted;
};

/* Where the elements that pass go. A list has them one after another. */
#define PLACING_FILL 1      /* dst gets a value there */
#define PLACING_SELECT 2    /* dst is a list */
#define PLACING_SCATTER 3   /* src is a list */
#define PLACING_NONZERO 4   /* dst is a list of their coordinates */
#define PLACING_PARTITION 5 /* dst is a list, in which the others follow */

/* The GPU family tests this many neighbours in a work-item, or fewer where they fill a pack. */
enum { MOST_TESTED = 16 };

struct scan {
  struct predicate predicate;
  struct wide value;
  i64 capacity, list_stride, column_stride;
  i64 counts;    /* where each part's count lies in scratch memory, in words; or -1 if they are not needed */
  i64 total;     /* the offset of the result that has rank 0 */
  u32 operation; /* for the fault log; 0 if too little room is no error */
  u32 is_packed; /* each MOST_TESTED tested elements are dense and aligned */
  u32 is_write_only, unused;
};

/* The CPU family's points prefetch either the element so many points ahead, or the next run's row in order.
 */
enum { PREFETCHES_ELEMENTS = 1, PREFETCHES_ROWS, POINTS_AHEAD = 32 };

struct lookup {
  struct index_source index; /* its bound and stride are those of the first coordinate */
  struct wide value;
  /* The axis of the coordinates. Without tuples, that of a short row in the CPU family, and in the GPU family
   * that along which a work-item scatters in order. */
  struct nest_axis along;
};

struct nest {
  struct ticket ticket;
  i64 dst_offset, src_offset, index_offset;
  i64 count;
  struct shares shares;
  i32 rank;
  union {
    i32 columns;    /* for nonzero */
    i32 prefetches; /* the indexed or masked tensor is not in the cache; for points, one of the above */
  } also;
  union {
    struct lookup lookup;
    struct scan scan;
  } as;
  /* The fastest first. A lookup's further coordinates go backwards from the last, with their strides as
   * `src`. */
  struct nest_axis axes[NEST_AXES];
};

#endif
