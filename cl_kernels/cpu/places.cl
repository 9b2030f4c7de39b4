/* Finds a position in the index, and the first bad one. */
#ifndef CLINDEX_PLACES_CL
#define CLINDEX_PLACES_CL

#include "common/index.cl"
#include "cpu/arguments.cl"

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

/* For any work-item that has met a bad index. */
OUTLINE void report_bad_index(const struct walk *walk, global const uchar *index,
                              global struct board *board) {
  if (!claim_fault(board, walk->ticket))
    return;
  long position = -1;
  long stored = 0;
  do
    stored = stored_at(&walk->index, index, (ulong)find_place(walk, ++position).index);
  while (!is_bad(&walk->index, stored));
  log_fault(board, walk->ticket, index_fault(&walk->index, position, stored));
}

#endif
