/* Sorts a short index in one launch: an entry's place in the list is the number of those that come before it.
 * A work-group holds all the slices in local memory, and shares out the counting for a few entries. */
#include "gpu/entries.cl"

enum { SEGMENTS = 8 };

kernel void rank(KERNEL_ARGUMENTS) {
  const uint length = (uint)grid.length;
  const uint first = get_group_id(0) * RANKED_TOGETHER;
  const uint segment = (length + SEGMENTS - 1) / SEGMENTS;
  local uint *ranks = (local uint *)memory;
  local offset_t *slices = (local offset_t *)(ranks + RANKED_TOGETHER);
  offset_t bad = NOWHERE;
  FOR_MY_SHARE(at, RANKED_TOGETHER)
  ranks[at] = 0;
  FOR_MY_SHARE(position, length)
  slices[position] = read_entry(&grid, index, position, &bad).x;
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_MY_SHARE(task, RANKED_TOGETHER * SEGMENTS) {
    const uint position = first + task % RANKED_TOGETHER;
    const uint start = task / RANKED_TOGETHER * segment;
    const uint end = position < length ? min(start + segment, length) : 0;
    const offset_t slice = position < length ? slices[position] : 0;
    uint before = 0;
    for (uint other = start; other < end; other++)
      before += slices[other] < slice + (other < position);
    atomic_add(&ranks[position - first], before);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  global pair_t *list = (global pair_t *)dst + grid.as.pass.to;
  FOR_MY_SHARE(at, min((uint)RANKED_TOGETHER, length - first))
  list[ranks[at]] = (pair_t)(slices[first + at], find_place(&grid, first + at).y);
  report_bad_index(&grid, index, board, (local offset_t *)memory, bad);
}
