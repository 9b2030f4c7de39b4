/* The second launch of a scan. It goes from one set bit of a block to the next, so no branch depends on a
 * single element. */
#include "cpu/blocks.cl"

#include "common/scan.cl"

struct placer {
  const struct nest *nest;
  struct scan scan;
  struct nest_axis axis;
  global dst_t *dst;
  global const dst_t *src;
  bool is_dense; /* on each side that has elements */
};

INLINE void place_whole_block(const struct placer *placer, struct spot at, ulong rank) {
  global dst_t *RESTRICT to =
      placer->dst + at.dst + (PLACING == PLACING_SELECT || PLACING == PLACING_PARTITION ? rank : 0);
  global const dst_t *RESTRICT from = placer->src + at.src + (PLACING == PLACING_SCATTER ? rank : 0);
  for (int k = 0; k < BLOCK; k++)
    to[k] = PLACING == PLACING_FILL ? dst_bits(placer->scan.value) : from[k];
}

INLINE void place_block(const struct placer *placer, struct spot at, ulong number, ulong bits, ulong rank) {
  const ulong capacity = (ulong)placer->scan.capacity;
  if (PLACING != PLACING_FILL && rank + COUNT_BITS(bits) > capacity) {
    ulong beyond = bits;
    for (ulong fitting = rank; fitting < capacity; fitting++)
      beyond &= beyond - 1;
    bits ^= beyond;
  }
  if (PLACING != PLACING_NONZERO && bits == ~0UL && placer->is_dense) {
    place_whole_block(placer, at, rank);
    return;
  }
#pragma clang loop unroll(disable)
  for (; bits; bits &= bits - 1)
    place_element(placer->nest, &placer->scan, placer->dst, placer->src,
                  step_spot(at, &placer->axis, LOWEST_BIT(bits)), number + LOWEST_BIT(bits), rank++);
}

INLINE bool is_dense(const struct nest *nest) {
  const bool lists_dst = PLACING == PLACING_SELECT || PLACING == PLACING_PARTITION;
  return (lists_dst ? nest->axes[0].src : nest->axes[0].dst) == 1 &&
         (PLACING == PLACING_FILL || nest->as.scan.list_stride == 1);
}

KERNEL void place(SCAN_ARGUMENTS(long)) {
  const struct placer placer = {&nest, nest.as.scan, nest.axes[0], dst, src, is_dense(&nest)};
  int part = 0;
  FOR_EACH_PART(part, nest, board) {
    const pair_t counted = sum_counts(&nest, scratch, (uint)part);
    const pair_t range = placed_range(&nest, (uint)part, counted.x);
    ulong rank = counted.x;
    FOR_EACH_BLOCK(&nest, index, range, {
      const struct spot at = step_spot(run.at, &placer.axis, done);
      const ulong number = run.first + done;
      place_block(&placer, at, number, bits, rank);
      if (PLACING == PLACING_PARTITION)
        place_block(&placer, at, number, bits ^ low_bits(length), rank_of_rest(number, rank, counted.y));
      rank += COUNT_BITS(bits);
    })
    if (PLACING != PLACING_FILL && part + 1 == nest.shares.parts)
      end_scan(&nest, total, board, rank, counted.y);
  }
}
