/* Looks for a false followed by a true. The cores take short parts in order, so that an early one is met
 * early. */
#include "cpu/blocks.cl"

#include "common/search.cl"

INLINE bool search_part(const struct nest *nest, global const src_t *tested, pair_t range) {
  ulong before = passes_before(nest, tested, range.x);
  FOR_EACH_BLOCK(nest, tested, range, {
    if (HAS_VIOLATION(bits, before))
      return true;
    before = bits >> (length - 1);
  })
  return false;
}

KERNEL void search(SCAN_ARGUMENTS(uchar)) {
  if (!total)
    return;
  uint part = 0;
  do
    part = atomic_inc(&board->search.next_part);
  while (part < (uint)nest.shares.parts &&
         !share_finding(board, search_part(&nest, index, part_range(&nest, part))));
  end_search(&nest, total, board);
}
