/* Reads a bag's offsets, indices and weights. */
#ifndef CLINDEX_BAGS_CL
#define CLINDEX_BAGS_CL

#include "common/bags.h"
#include "common/combine.cl"
#include "common/index.cl"
#include "common/offsets.cl"

/* `weights` may be NULL. */
#define BAG_ARGUMENTS(dst_type, src_type)                                                                    \
  global dst_type *dst, global const src_type *src, global const uchar *index, global struct board *board,   \
      local offset_t *memory, const struct bags work, global const uchar *offsets,                           \
      global const src_t *weights

INLINE long offset_at(const struct bags *bags, global const uchar *offsets, offset_t bag) {
  return bag == (offset_t)bags->count
             ? bags->offsets.bound
             : stored_at(&bags->offsets, offsets,
                         (offset_t)bags->offsets.offset + bag * (offset_t)bags->offsets_step);
}

INLINE long index_at(const struct bags *bags, global const uchar *index, offset_t position) {
  return stored_at(&bags->index, index, (offset_t)bags->index.offset + position * (offset_t)bags->index_step);
}

/* Whether it is out of range, or less than the one before. */
INLINE bool is_bad_offset(const struct bags *bags, global const uchar *offsets, offset_t bag) {
  const long offset = offset_at(bags, offsets, bag);
  const long before = bag ? offset_at(bags, offsets, bag - 1) : 0;
  return (ulong)offset > (ulong)bags->offsets.bound ||
         (bags->offsets.is_signed ? offset < before : (ulong)offset < (ulong)before);
}

/* The first of a bag's positions and their end. It has none if its own offset or the next is bad. */
INLINE pair_t bag_range(const struct bags *bags, global const uchar *offsets, offset_t bag, bool *has_bad) {
  const long first = offset_at(bags, offsets, bag);
  const long end = offset_at(bags, offsets, bag + 1);
  if (!is_bad_offset(bags, offsets, bag) && first <= end && end <= bags->offsets.bound)
    return (pair_t)((offset_t)first, (offset_t)end);
  *has_bad = true;
  return 0;
}

INLINE struct wide weight_at(const struct bags *bags, global const src_t *weights, offset_t position) {
  if (COMBINE != COMBINE_ADD || !weights)
    return bags->one;
  const src_t weight = weights[(offset_t)bags->weights_offset + position * (offset_t)bags->weights_step];
#if SRC_SIZE == 16
  return weight;
#elif COMBINE == COMBINE_ADD && SRC_IS_HALF
  return (struct wide){as_uint(widen_src(weight)), 0};
#else
  return (struct wide){JOIN(as_, JOIN(BITS_, SRC_SIZE))(weight), 0};
#endif
}

/* The lowest bad offset in this work-item's share, or else the lowest bad index; or a position of -1. */
INLINE struct fault find_bad_bag(const struct bags *bags, global const uchar *index,
                                 global const uchar *offsets) {
  for (offset_t bag = get_local_id(0); bag < (offset_t)bags->count; bag += get_local_size(0))
    if (is_bad_offset(bags, offsets, bag)) {
      struct fault fault = index_fault(&bags->offsets, (long)bag, offset_at(bags, offsets, bag));
      fault.kind = FAULT_OFFSET;
      return fault;
    }
  const ulong length = (ulong)bags->offsets.bound;
  for (ulong position = min((ulong)offset_at(bags, offsets, 0), length) + get_local_id(0); position < length;
       position += get_local_size(0))
    if (is_bad(&bags->index, index_at(bags, index, (offset_t)position)))
      return index_fault(&bags->index, (long)position, index_at(bags, index, (offset_t)position));
  return (struct fault){.position = -1};
}

#endif
