/* Finds the partition point by halving, in one work-item. */
#include "common/predicate.cl"

kernel void bisect(SCAN_ARGUMENTS(long)) {
  offset_t first = 0;
  for (offset_t count = (offset_t)nest.count; count > 0;) {
    const offset_t lower = count / 2;
    const bool is_above = passes_at(&nest, index, first + lower);
    first += is_above ? lower + 1 : 0;
    count = is_above ? count - lower - 1 : lower;
  }
  if (total)
    total[nest.as.scan.total] = (long)first;
}
