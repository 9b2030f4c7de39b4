/* What the two steps of a radix sort's pass share. */
#ifndef CLINDEX_DIGITS_CL
#define CLINDEX_DIGITS_CL

#include "gpu/entries.cl"

INLINE uint digit_of(const struct grid *grid, pair_t entry) {
  return (uint)(entry.x >> grid->as.pass.shift) % DIGITS;
}

/* The first of this work-group's positions, and their end. */
INLINE pair_t own_positions(const struct grid *grid) {
  return range_of(grid->as.pass.span, grid->length, get_group_id(0));
}

/* How often each digit occurs in a work-group's positions. */
INLINE global offset_t *counts_of(const struct grid *grid, global dst_word *scratch, size_t group) {
  return (global offset_t *)scratch + grid->as.pass.counts + group * DIGITS;
}

#endif
