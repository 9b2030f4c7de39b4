/* Looks for a false followed by a true. The work-groups take short parts in turn, and ask after each whether
 * another has found one. */
#include "common/search.cl"
#include "gpu/tests.cl"

kernel void search(SCAN_ARGUMENTS(uchar)) {
  const uint item = get_local_id(0);
  local uint *is_found = (local uint *)memory;
  uint part = get_group_id(0);
  bool stops = false;
  if (item == 0)
    *is_found = false;
  do {
    const pair_t range = part_range(&nest, part);
    bool has_violation = false;
    for (offset_t first = range.x + item * TESTED; first < range.y; first += get_local_size(0) * TESTED) {
      const uint bits = test_neighbours(&nest, index, first, range.y);
      has_violation |= HAS_VIOLATION(bits, (uint)passes_before(&nest, index, first));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_violation)
      atomic_or(is_found, 1U);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0)
      *is_found = share_finding(board, *is_found);
    barrier(CLK_LOCAL_MEM_FENCE);
    part += get_num_groups(0);
    stops = *is_found || part >= (uint)nest.shares.parts;
  } while (!stops);
  if (item == 0)
    end_search(&nest, total, board);
}
