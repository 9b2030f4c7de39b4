/* The arguments of the GPU family's kernels, and the way from a piece's number to its offsets.
 *
 * Every kernel works with any size of work-group, so the runtime may lower that to the kernel's own limit. */
#ifndef CLINDEX_GRID_CL
#define CLINDEX_GRID_CL

#include "common/offsets.cl"
#include "gpu/grid.h"
#include "gpu/words.cl"

#define KERNEL_ARGUMENTS                                                                                     \
  global dst_word *dst, global const src_word *src, global const uchar *index, global struct board *board,   \
      local uint4 *memory, const struct grid grid

/* Only a DEEP program loops over pieces: in a loop, all of the grid would be held in registers. */
enum { UNROLLED_AXES = IS_DEEP ? GRID_AXES : SHALLOW_AXES };
enum { UNROLLED_INDEX_AXES = IS_DEEP ? GRID_AXES - 1 : SHALLOW_INDEX_AXES };

struct piece {
  offset_t dst, src;
  offset_t position, along; /* its coordinates on the axis of positions and on the long axis */
  uint ends;                /* a bit for each axis along which it is the last */
};

INLINE struct piece find_piece(const struct grid *grid, offset_t number) {
  struct piece piece = {(offset_t)grid->dst_offset, (offset_t)grid->src_offset, 0, 0, 0};
  FOR_EACH_AXIS(at, grid->rank, UNROLLED_AXES) {
    const struct grid_axis *axis = &grid->axes[at];
    const offset_t coordinate = take_coordinate(&number, axis->count, axis->reciprocal, at + 1 == grid->rank);
    piece.dst += coordinate * axis->block * (offset_t)axis->dst;
    piece.src += coordinate * axis->block * (offset_t)axis->src;
    piece.position = at == grid->positions ? coordinate : piece.position;
    piece.along = at == grid->long_axis ? coordinate : piece.along;
    piece.ends |= (uint)(coordinate + 1 == (offset_t)axis->count) << at;
  }
  return piece;
}

#endif
