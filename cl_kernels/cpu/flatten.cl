/* Turns each tuple of coordinates into one offset, so that the other strategies can take it as an index. */
#define FLATTENS

#include "cpu/nest.cl"

#include "common/points.cl"

KERNEL void flatten(NEST_ARGUMENTS(src_t, uchar)) {
  bool has_bad = false;
  int part = 0;
  FOR_EACH_PART(part, nest, board) {
    const pair_t range = part_range(&nest, (uint)part);
    FOR_EACH_STRETCH(run, &nest, range)
    for (ulong at = 0; at < run.count; at++)
      has_bad |= flatten_point(&nest, dst, index, step_spot(run.at, nest.axes, at));
  }
  if (has_bad && claim_fault(board, nest.ticket))
    log_fault(board, nest.ticket, find_bad_point(&nest, index));
}
