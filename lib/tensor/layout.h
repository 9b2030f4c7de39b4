/* The canonical layout of a move: no unit axes, dst ascending, and neighbouring axes merged. */
#ifndef CLINDEX_LAYOUT_H
#define CLINDEX_LAYOUT_H

#include "tensor/move.h"

struct axis {
  int64_t extent, dst, src, index;
};

struct layout {
  int64_t dst_offset, src_offset;
  /* Fastest in dst first. If a slice is empty, they are one axis of extent 0, and the positions. */
  int rank;
  struct axis axes[CLX_MAX_RANK + 1];
  /* Which axis stands for all the positions of the index, or -1. Its strides are those between neighbouring
   * slices on one side and neighbouring positions on the other. */
  int positions;
  int64_t bound, stride; /* of the indexed axis */
  /* The index's own axes, fastest first in row-major order. They have no stride on the indexed side. */
  int index_rank;
  struct axis index_axes[CLX_MAX_RANK];
  int64_t count; /* the elements named */
};

void cx_make_layout(struct layout *layout, const struct move *move);

/* The axes from fastest to slowest in dst. */
static const int cx_by_dst[CLX_MAX_RANK + 1] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};

/* Lists the axes from fastest to slowest in src. Those that repeat, with stride 0, come last. */
void cx_order_by_src(const struct layout *layout, int order[CLX_MAX_RANK + 1]);

/* Estimates the bytes in the cache lines that the move touches, if its indices are spread evenly. */
int64_t cx_footprint(const struct layout *layout, const struct move *move, const int *by_src);

#endif
