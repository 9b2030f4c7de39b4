/* The arguments of the GPU family's kernels, and the way from a piece's number to its offsets.
 *
 * Every kernel works with any size of work-group, so the runtime may lower that to the kernel's own limit. */
#ifndef CLINDEX_GRID_CL
#define CLINDEX_GRID_CL

#include "gpu/grid.h"
#include "gpu/words.cl"

/* Offsets wrap around, which is how a negative stride works. Without WIDE, counts are below 2^31. */
#ifdef WIDE
typedef ulong offset_t;
typedef ulong2 pair_t;
#else
typedef uint offset_t;
typedef uint2 pair_t;
#endif
#define NOWHERE (~(offset_t)0)

#define KERNEL_ARGUMENTS                                                                                     \
  global dst_word *dst, global const src_word *src, global const uchar *index, global struct board *board,   \
      local uint4 *memory, const struct grid grid

/* Some compilers copy the whole grid to each work-item's memory unless every place that is read in it is a
 * constant, and one crashes. So all functions are inline, and loops over axes are unrolled. Only a DEEP
 * program has room for every axis, and loops over pieces: in a loop, all of the grid would be held in
 * registers. */
#ifdef DEEP
enum { IS_DEEP = true, UNROLLED_AXES = GRID_AXES, UNROLLED_INDEX_AXES = GRID_AXES - 1 };
#else
enum { IS_DEEP = false, UNROLLED_AXES = SHALLOW_AXES, UNROLLED_INDEX_AXES = SHALLOW_INDEX_AXES };
#endif
#define FOR_EACH_AXIS(at, rank, most) _Pragma("unroll") for (int at = 0; at < (most); at++) if (at < (rank))

#define FOR_MY_SHARE(at, count) for (uint at = get_local_id(0); at < (count); at += get_local_size(0))

/* Granlund and Montgomery's division, for numbers below 2^31. */
INLINE uint divide(uint number, uint divisor, uint reciprocal) {
  return (mul_hi(number, reciprocal) + number) >> (32 - clz(divisor - 1));
}

/* Returns the coordinate along an axis, and leaves in `number` those of the slower axes. */
INLINE offset_t take_coordinate(offset_t *number, const struct grid_axis *axis, bool is_slowest) {
  const offset_t whole = *number;
  const offset_t count = (offset_t)axis->count;
  if (is_slowest)
    return whole;
  const bool is_small = sizeof(offset_t) == sizeof(uint) || (whole | count) >> 31 == 0;
  *number = is_small ? divide((uint)whole, (uint)count, axis->reciprocal) : whole / count;
  return whole - *number * count;
}

struct piece {
  offset_t dst, src;
  offset_t position, along; /* its coordinates on the axis of positions and on the long axis */
  uint ends;                /* a bit for each axis along which it is the last */
};

INLINE struct piece find_piece(const struct grid *grid, offset_t number) {
  struct piece piece = {(offset_t)grid->dst_offset, (offset_t)grid->src_offset, 0, 0, 0};
  FOR_EACH_AXIS(at, grid->rank, UNROLLED_AXES) {
    const struct grid_axis *axis = &grid->axes[at];
    const offset_t coordinate = take_coordinate(&number, axis, at + 1 == grid->rank);
    piece.dst += coordinate * axis->block * (offset_t)axis->dst;
    piece.src += coordinate * axis->block * (offset_t)axis->src;
    piece.position = at == grid->positions ? coordinate : piece.position;
    piece.along = at == grid->long_axis ? coordinate : piece.along;
    piece.ends |= (uint)(coordinate + 1 == (offset_t)axis->count) << at;
  }
  return piece;
}

#endif
