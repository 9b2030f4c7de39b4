/* The first launch of a scan: counts the elements that pass in each part. */
#include "cpu/blocks.cl"
#include "cpu/claims.cl"

KERNEL void count(SCAN_ARGUMENTS(long)) {
  int part = 0;
  FOR_EACH_PART(part, nest, board) {
    const pair_t range = part_range(&nest, (uint)part);
    ulong passing = 0;
    FOR_EACH_BLOCK(&nest, index, range, passing += COUNT_BITS(bits))
    scratch[nest.as.scan.counts + part] = passing;
  }
}
