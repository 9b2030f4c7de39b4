/* The first launch of a scan: each work-group counts the elements that pass in its part. */
#include "gpu/tests.cl"

kernel void count(SCAN_ARGUMENTS(long)) {
  const pair_t own = part_range(&nest, get_group_id(0));
  offset_t passing = 0;
  for (offset_t first = own.x + get_local_id(0) * TESTED; first < own.y; first += get_local_size(0) * TESTED)
    passing += popcount(test_neighbours(&nest, index, first, own.y));
  passing = sum_in_group(memory, passing);
  if (get_local_id(0) == 0)
    scratch[nest.as.scan.counts + get_group_id(0)] = passing;
}
