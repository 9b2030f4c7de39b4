/* An entry pairs a slice with a position's place in the other tensor. Entries come from the index itself, or
 * from a list of them that is sorted by slice, with repeats in their first order. The neighbours there that
 * name one slice are a run. */
#ifndef CLINDEX_ENTRIES_CL
#define CLINDEX_ENTRIES_CL

#include "gpu/faults.cl"
#include "gpu/grid.cl"

/* The offsets of a position in the index, and in the tensor that is not indexed. */
INLINE pair_t find_place(const struct grid *grid, offset_t position) {
  pair_t place = (pair_t)((offset_t)grid->index.offset, 0);
  FOR_EACH_AXIS(at, grid->index.rank, UNROLLED_INDEX_AXES) {
    const struct grid_axis *axis = &grid->axes[GRID_AXES - 1 - at];
    place += take_coordinate(&position, axis->count, axis->reciprocal, at + 1 == grid->index.rank) *
             (pair_t)((offset_t)axis->dst, (offset_t)axis->src);
  }
  return place;
}

INLINE global const pair_t *list_of(const struct grid *grid, global const uchar *index) {
  return (global const pair_t *)index + grid->index.offset;
}

/* Padding and bad values give the slice `bound`, which sorts last. A bad one leaves its position in `bad`. */
INLINE pair_t read_entry(const struct grid *grid, global const uchar *index, offset_t position,
                         offset_t *bad) {
  if (grid->is_sorted)
    return list_of(grid, index)[position];
  const pair_t place = find_place(grid, position);
  const long stored = stored_at(&grid->index, index, place.x);
  if (names_a_slice(&grid->index, stored))
    return (pair_t)((offset_t)slice_of(&grid->index, stored), place.y);
  *bad = is_padding(&grid->index, stored) ? *bad : position;
  return (pair_t)((offset_t)grid->index.bound, place.y);
}

INLINE bool has_slice(const struct grid *grid, pair_t entry) {
  return entry.x != (offset_t)grid->index.bound;
}

/* What an entry adds to the offsets in dst and in src. */
INLINE pair_t offsets_of(const struct grid *grid, pair_t entry) {
  const pair_t offsets = entry * (pair_t)((offset_t)grid->index.stride, (offset_t)grid->list_stride);
  return grid->index.scatters ? offsets : offsets.yx;
}

/* One entry of a run writes the slice: the first adds all the terms, and otherwise the last wins. */
INLINE bool writes_slice(const struct grid *grid, global const uchar *index, offset_t position,
                         pair_t entry) {
  if (!grid->index.scatters)
    return true;
  if (!has_slice(grid, entry))
    return false;
  const offset_t rival = REDUCES ? position - 1 : position + 1;
  return !grid->is_sorted || rival >= (offset_t)grid->length || list_of(grid, index)[rival].x != entry.x;
}

/* The end of the run that has `position`, or `limit` if that is less. Most runs are short, so it gallops. */
INLINE offset_t run_end(global const pair_t *list, offset_t position, offset_t slice, offset_t limit) {
  offset_t step = 1;
  while (step < limit - position && list[position + step].x == slice) {
    position += step;
    step *= 2;
  }
  while ((step /= 2) > 0)
    if (step < limit - position && list[position + step].x == slice)
      position += step;
  return position + 1;
}

INLINE offset_t run_start(global const pair_t *list, offset_t position) {
  const offset_t slice = list[position].x;
  offset_t low = 0;
  while (low < position) {
    const offset_t middle = low + (position - low) / 2;
    if (list[middle].x == slice)
      position = middle;
    else
      low = middle + 1;
  }
  return low;
}

/* For every work-item, last of all; `bad` is a bad position that it met, or NOWHERE. */
INLINE void report_bad_index(const struct grid *grid, global const uchar *index, global struct board *board,
                             local offset_t *shared, offset_t bad) {
  offset_t found = claim_for_group(board, grid->ticket, shared, bad);
  const bool is_claimed = found != NOWHERE;
  for (offset_t position = get_local_id(0); is_claimed && position < found; position += get_local_size(0))
    read_entry(grid, index, position, &found);
  if (is_lowest_in_group(shared, found, is_claimed))
    log_fault(
        board, grid->ticket,
        index_fault(&grid->index, (long)found, stored_at(&grid->index, index, find_place(grid, found).x)));
}

#endif
