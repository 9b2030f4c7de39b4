/* Reading an index of any dtype and layout, telling good values from bad, and reporting the bad. */
#ifndef CLINDEX_INDEX_CL
#define CLINDEX_INDEX_CL

#include "common/arguments.cl"

/* Where a position lies in the index, and in the tensor that is not indexed. */
struct place {
  long index, linear;
  long left; /* positions from here to the end of the index's fastest axis */
};

OUTLINE struct place find_place(const struct walk *walk, long position) {
  const struct walk_axis *axes = walk->axes + walk->rank;
  struct place place = {walk->index.offset, 0, 0};
  for (int axis = 0; axis < walk->index.rank; axis++) {
    long above = axis + 1 < walk->index.rank ? position / axes[axis].extent : 0;
    long coordinate = position - above * axes[axis].extent;
    place.index += coordinate * axes[axis].step.index;
    place.linear += coordinate * (axes[axis].dst + axes[axis].src);
    if (axis == 0)
      place.left = axes[0].extent - coordinate;
    position = above;
  }
  return place;
}

/* Runs `statement` with `stored` pointing to the index as its own type. A u64 is read as a long. */
#define AS_INDEX_TYPE(type, statement)                                                                       \
  {                                                                                                          \
    global const type *stored = (global const type *)index;                                                  \
    statement;                                                                                               \
  }                                                                                                          \
  break
#define WITH_INDEX_TYPE(walk, statement)                                                                     \
  switch ((walk)->index.is_signed ? -(walk)->index.size : (walk)->index.size) {                              \
  case 1:                                                                                                    \
    AS_INDEX_TYPE(uchar, statement);                                                                         \
  case -1:                                                                                                   \
    AS_INDEX_TYPE(char, statement);                                                                          \
  case 2:                                                                                                    \
    AS_INDEX_TYPE(ushort, statement);                                                                        \
  case -2:                                                                                                   \
    AS_INDEX_TYPE(short, statement);                                                                         \
  case 4:                                                                                                    \
    AS_INDEX_TYPE(uint, statement);                                                                          \
  case -4:                                                                                                   \
    AS_INDEX_TYPE(int, statement);                                                                           \
  default:                                                                                                   \
    AS_INDEX_TYPE(long, statement);                                                                          \
  }

INLINE long slice_of(const struct walk_index *about, long stored) {
  return stored + (stored < 0 && about->is_signed ? about->bound : 0);
}

INLINE bool is_padding(const struct walk_index *about, long stored) {
  return (about->has_padding != 0) & (stored == about->padding);
}

INLINE bool names_a_slice(const struct walk_index *about, long stored) {
  return (ulong)slice_of(about, stored) < (ulong)about->bound && !is_padding(about, stored);
}

/* For any work-item that has met a bad index. The first to get here finds the call's lowest bad position. */
OUTLINE void report_bad_index(const struct walk *walk, global const uchar *index,
                              global struct board *board) {
  const struct walk_index *about = &walk->index;
  if (walk->items > 1 && atomic_xchg(&board->last_failed, walk->launch) == walk->launch)
    return;
  struct fault fault = {-1, 0, about->bound, board->count + 1, about->operation, (uint)about->is_signed, 0};
  do {
    long at = find_place(walk, ++fault.position).index;
    WITH_INDEX_TYPE(walk, fault.value = (long)stored[at]);
  } while (names_a_slice(about, fault.value) || is_padding(about, fault.value));
  if (fault.number - about->collected <= FAULT_SLOTS)
    board->faults[fault.number % FAULT_SLOTS] = fault;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  board->count = fault.number;
}

#endif
