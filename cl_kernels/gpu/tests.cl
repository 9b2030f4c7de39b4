/* A work-item tests a few neighbouring elements, in packs where it can, and a work-group sums what it finds.
 */
#ifndef CLINDEX_TESTS_CL
#define CLINDEX_TESTS_CL

#include "common/predicate.cl"

enum { IN_PACK = sizeof(uint4) / SRC_SIZE, TESTED = IN_PACK > 4 ? IN_PACK : 4 };

union tested {
  uint4 packs[TESTED / IN_PACK];
  src_t each[TESTED];
};

/* A bit for each element from `first` on, which is a multiple of TESTED. Those from `end` on do not pass. */
INLINE uint test_neighbours(const struct nest *nest, global const src_t *elements, offset_t first,
                            offset_t end) {
  uint bits = 0;
  if (nest->as.scan.is_packed && first + TESTED <= end) {
    global const uint4 *packs = (global const uint4 *)(elements + find_spot(nest, first).index);
    union tested tested;
#pragma unroll
    for (int at = 0; at < TESTED / IN_PACK; at++)
      tested.packs[at] = packs[at];
#pragma unroll
    for (int at = 0; at < TESTED; at++)
      bits |= (uint)passes(nest->as.scan.predicate, tested.each[at]) << at;
    return bits;
  }
  for (uint at = 0; at < TESTED && first + at < end; at++)
    bits |= (uint)passes_at(nest, elements, first + at) << at;
  return bits;
}

/* For all work-items. Leaves in `sums` the sum up to and with each one's value, and returns the last. */
INLINE offset_t sum_in_group(local offset_t *sums, offset_t value) {
  const uint item = get_local_id(0);
  uint step = 1;
  do {
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[item] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value += item >= step ? sums[item - step] : 0;
    step *= 2;
  } while (step / 2 < get_local_size(0));
  return sums[get_local_size(0) - 1];
}

#endif
