/* The second launch of a scan. A work-group tests a tile and leaves the bits and their sums in local memory.
 * Then neighbouring work-items place neighbouring elements. */
#include "common/scan.cl"
#include "gpu/tests.cl"

INLINE void place_tile(const struct nest *nest, global dst_t *dst, global const dst_t *src,
                       local const offset_t *sums, local const offset_t *bits, pair_t tile,
                       offset_t first_rank, offset_t passing) {
  FOR_MY_SHARE(at, min(tile.y - tile.x, (offset_t)(get_local_size(0) * TESTED))) {
    const uint from_here = (uint)bits[at / TESTED] >> at % TESTED;
    const offset_t number = tile.x + at;
    const offset_t before =
        PLACING == PLACING_FILL ? 0 : first_rank + sums[at / TESTED] - popcount(from_here);
    const offset_t rank = from_here & 1 ? before : rank_of_rest(number, before, passing);
    if (PLACING == PLACING_PARTITION || (from_here & 1 && rank < (ulong)nest->as.scan.capacity))
      place_element(nest, &nest->as.scan, dst, src, find_spot(nest, number), number, rank);
  }
}

/* The loop has barriers, so it runs at least once: some compilers go wrong on barriers under conditions. */
kernel void place(SCAN_ARGUMENTS(long)) {
  const uint item = get_local_id(0);
  local offset_t *bits = memory + get_local_size(0);
  offset_t rank = 0;
  offset_t counted = 0;
#if PLACING != PLACING_FILL
  const pair_t share = sum_counts(&nest, scratch, get_group_id(0));
  rank = sum_in_group(memory, share.x);
  counted = sum_in_group(memory, share.y);
#endif
  pair_t left = placed_range(&nest, get_group_id(0), rank);
  do {
    const uint own = test_neighbours(&nest, index, left.x + item * TESTED, left.y);
    barrier(CLK_LOCAL_MEM_FENCE);
    bits[item] = own;
#if PLACING == PLACING_FILL
    const offset_t passing = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
#else
    const offset_t passing = sum_in_group(memory, popcount(own));
#endif
    place_tile(&nest, dst, src, memory, bits, left, rank, counted);
    rank += passing;
    left.x += get_local_size(0) * TESTED;
  } while (left.x < left.y);
  if (PLACING != PLACING_FILL && item == 0 && get_group_id(0) + 1 == get_num_groups(0))
    end_scan(&nest, total, board, rank, counted);
}
