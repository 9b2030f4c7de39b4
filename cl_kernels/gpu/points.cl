/* An index with a value for each element: neighbouring work-items take neighbouring values. When it scatters,
 * each walks along the indexed axis in order, and no other writes to the elements that it can name. */
#include "common/points.cl"
#include "gpu/faults.cl"

kernel void points(NEST_ARGUMENTS(src_t, uchar)) {
  const pair_t own = part_range(&nest, get_group_id(0));
  bool has_bad = false;
  for (offset_t number = own.x + get_local_id(0); number < own.y; number += get_local_size(0))
    has_bad |= move_position(&nest, dst, src, index, find_spot(&nest, number));
  REPORT_FAULT(board, nest.ticket, memory, has_bad, find_bad_point(&nest, index));
}
