/* The shape of a tile that goes through local memory. */
#ifndef CLINDEX_BOX_H
#define CLINDEX_BOX_H

#include "plan/gpu/gpu.h"

struct box {
  int64_t blocks[CLX_MAX_RANK + 1]; /* by axis of the layout; along the positions, a chunk */
  int64_t rows;                     /* as in struct tiles */
  int long_axis;
  int64_t tiles;            /* over all axes but the positions */
  int64_t dst_run, src_run; /* the words that it covers before an axis is cut short */
};

/* A tile's strides have 32 bits. */
static inline int64_t cx_longest_block(const struct axis *axis) {
  return INT32_MAX / cx_max(cx_max(cx_abs(axis->dst), cx_abs(axis->src)), 1);
}

/* Grows a tile of at most `words`, along the axes that are fast in dst and in src in turn. With `rows`, it
 * holds all of src's indexed axis. */
void cx_shape_box(struct box *box, const struct job *job, int64_t words, int64_t rows, int64_t least_chunk);

/* Fills in all of a grid that depends on the tile, and returns the bytes of local memory that it needs. */
int64_t cx_describe_box(struct grid *grid, const struct gpu_job *job, const struct box *box, int64_t span);

/* The bytes that a word takes in the stage. */
int64_t cx_slot_bytes(const struct gpu_job *job);

#endif
