/* The way from an element's number in a nest to its offsets. */
#ifndef CLINDEX_NEST_CL
#define CLINDEX_NEST_CL

#include "common/nest.h"
#include "common/offsets.cl"

/* In the order in which the runtime sets them. Kernels that scan take two more. */
#define NEST_ARGUMENTS(src_type, index_type)                                                                 \
  global dst_t *dst, global const src_type *src, global const index_type *index, global struct board *board, \
      local offset_t *memory, const struct nest nest

enum { UNROLLED_NEST_AXES = IS_DEEP ? NEST_AXES : SHALLOW_NEST_AXES };

struct spot {
  offset_t dst, src, index, position;
  offset_t along; /* its coordinate on the fastest axis */
};

INLINE struct spot step_spot(struct spot spot, const struct nest_axis *axis, offset_t steps) {
  spot.dst += steps * (offset_t)axis->dst;
  spot.src += steps * (offset_t)axis->src;
  spot.index += steps * (offset_t)axis->index;
  spot.position += steps * (offset_t)axis->as.position;
  return spot;
}

INLINE struct spot find_spot(const struct nest *nest, offset_t number) {
  struct spot spot = {(offset_t)nest->dst_offset, (offset_t)nest->src_offset, (offset_t)nest->index_offset, 0,
                      0};
  FOR_EACH_AXIS(at, nest->rank, UNROLLED_NEST_AXES) {
    const struct nest_axis *axis = &nest->axes[at];
    const offset_t coordinate =
        take_coordinate(&number, axis->extent, axis->reciprocal, at + 1 == nest->rank);
    spot = step_spot(spot, axis, coordinate);
    spot.along = at == 0 ? coordinate : spot.along;
  }
  return spot;
}

INLINE pair_t part_range(const struct nest *nest, uint part) {
  return range_of(nest->shares.span, nest->count, part);
}

#endif
