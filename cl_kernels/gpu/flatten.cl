/* Turns each tuple of coordinates into one offset, so that the other strategies can take it as an index. */
#define FLATTENS

#include "common/points.cl"
#include "gpu/faults.cl"

kernel void flatten(NEST_ARGUMENTS(src_t, uchar)) {
  const pair_t own = part_range(&nest, get_group_id(0));
  bool has_bad = false;
  for (offset_t number = own.x + get_local_id(0); number < own.y; number += get_local_size(0))
    has_bad |= flatten_point(&nest, dst, index, find_spot(&nest, number));
  REPORT_FAULT(board, nest.ticket, memory, has_bad, find_bad_point(&nest, index));
}
