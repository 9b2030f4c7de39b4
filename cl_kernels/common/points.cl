/* An index with a value for each element, or a tuple of coordinates for each slice. */
#ifndef CLINDEX_POINTS_CL
#define CLINDEX_POINTS_CL

#include "common/combine.cl"
#include "common/index.cl"
#include "common/nest.cl"

#ifdef FLATTENS

/* The description of the index, for one of a tuple's coordinates. */
INLINE struct index_source coordinate_source(const struct nest *nest, int at) {
  struct index_source about = nest->as.lookup.index;
  if (at > 0) {
    about.bound = nest->axes[NEST_AXES - at].extent;
    about.stride = nest->axes[NEST_AXES - at].src;
  }
  return about;
}

#define FOR_EACH_VALUE(at, nest) FOR_EACH_AXIS(at, (nest)->as.lookup.along.extent, UNROLLED_NEST_AXES)

/* Stores the offset that a tuple names, or -1. Returns whether it has a bad coordinate. */
INLINE bool flatten_point(const struct nest *nest, global dst_t *dst, global const uchar *index,
                          struct spot spot) {
  offset_t flat = spot.src;
  bool is_named = true;
  bool has_bad = false;
  FOR_EACH_VALUE(at, nest) {
    const struct index_source about = coordinate_source(nest, at);
    const long stored = stored_at(&about, index, step_spot(spot, &nest->as.lookup.along, (offset_t)at).index);
    flat += (offset_t)slice_of(&about, stored) * (offset_t)about.stride;
    is_named &= names_a_slice(&about, stored);
    has_bad |= is_bad(&about, stored);
  }
  dst[spot.dst] = is_named ? (dst_t)flat : (dst_t)-1;
  return has_bad;
}

#else

#define coordinate_source(nest, at) ((nest)->as.lookup.index)
#define FOR_EACH_VALUE(at, nest) for (offset_t at = 0; at < (offset_t)(nest)->as.lookup.along.extent; at++)

#endif

/* The lowest bad value in this work-item's share of the whole index, or a position of -1. */
INLINE struct fault find_bad_point(const struct nest *nest, global const uchar *index) {
  struct fault lowest = {.position = -1};
  for (offset_t number = get_local_id(0); number < (offset_t)nest->count; number += get_local_size(0)) {
    const struct spot first = find_spot(nest, number);
    FOR_EACH_VALUE(at, nest) {
      const struct index_source about = coordinate_source(nest, at);
      const struct spot spot = step_spot(first, &nest->as.lookup.along, (offset_t)at);
      const long stored = stored_at(&about, index, spot.index);
      const struct fault fault = index_fault(&about, (long)spot.position, stored);
      if (is_bad(&about, stored) && (ulong)fault.position < (ulong)lowest.position)
        lowest = fault;
    }
  }
  return lowest;
}

#endif
