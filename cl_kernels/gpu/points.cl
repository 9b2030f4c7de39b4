/* An index with a value for each element: neighbouring work-items take neighbouring values. When it scatters,
 * each walks along the indexed axis in order, and no other writes to the elements that it can name. */
#include "common/points.cl"
#include "gpu/faults.cl"

/* Moves one element. Returns whether its index is bad. */
INLINE bool move_point(const struct lookup *lookup, global dst_t *dst, global const src_t *src,
                       global const uchar *index, struct spot spot) {
  const struct index_source *about = &lookup->index;
  const long stored = stored_at(about, index, spot.index);
  if (names_a_slice(about, stored)) {
    const offset_t offset = (offset_t)slice_of(about, stored) * (offset_t)about->stride;
    const offset_t to = spot.dst + (about->scatters ? offset : 0);
    dst[to] = COMBINED(dst[to], src[spot.src + (about->scatters ? 0 : offset)], lookup->value);
    return false;
  }
  const dst_t zero = {0};
  if (!about->scatters)
    dst[spot.dst] = zero;
  return !is_padding(about, stored);
}

/* Moves all that lies along the lookup's own axis. */
INLINE bool move_position(const struct nest *nest, global dst_t *dst, global const src_t *src,
                          global const uchar *index, struct spot first) {
  bool has_bad = false;
  FOR_EACH_VALUE(at, nest)
  has_bad |= move_point(&nest->as.lookup, dst, src, index, step_spot(first, &nest->as.lookup.along, at));
  return has_bad;
}

kernel void points(NEST_ARGUMENTS(src_t, uchar)) {
  const pair_t own = part_range(&nest, get_group_id(0));
  bool has_bad = false;
  for (offset_t number = own.x + get_local_id(0); number < own.y; number += get_local_size(0))
    has_bad |= move_position(&nest, dst, src, index, find_spot(&nest, number));
  REPORT_FAULT(board, nest.ticket, memory, has_bad, find_bad_point(&nest, index));
}
