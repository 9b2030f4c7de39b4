/* The scan behind masks, nonzero and partitions. A first launch counts what passes in each part. In the
 * second, a part starts from the counts before it, and places each element by its rank: how many passed
 * before it. */
#ifndef CLINDEX_SCAN_CL
#define CLINDEX_SCAN_CL

#include "common/faults.cl"
#include "common/predicate.cl"

/* This work-item's share of the counts before a part, and of all counts. */
INLINE pair_t sum_counts(const struct nest *nest, global const ulong *scratch, uint part) {
  pair_t sums = 0;
  FOR_MY_SHARE(other, nest->as.scan.counts < 0 ? 0 : (uint)nest->shares.parts) {
    const offset_t count = (offset_t)scratch[nest->as.scan.counts + other];
    sums += (pair_t)(other < part ? count : 0, count);
  }
  return sums;
}

/* A part whose ranks all lie past the list's end has nothing to do, unless it is the one that counts. */
INLINE pair_t placed_range(const struct nest *nest, uint part, offset_t rank) {
  const pair_t range = part_range(nest, part);
  return nest->as.scan.counts >= 0 && rank >= (ulong)nest->as.scan.capacity ? range.xx : range;
}

/* The rank in a partition of an element that does not pass. */
INLINE offset_t rank_of_rest(offset_t number, offset_t rank, offset_t passing) {
  return passing + number - rank;
}

/* `scan` is the nest's own. The rank is below the capacity. */
INLINE void place_element(const struct nest *nest, const struct scan *scan, global dst_t *dst,
                          global const dst_t *src, struct spot spot, offset_t number, offset_t rank) {
#if PLACING == PLACING_FILL
  dst[spot.dst] = dst_bits(scan->value);
#elif PLACING == PLACING_SCATTER
  dst[spot.dst] = src[spot.src + rank * (offset_t)scan->list_stride];
#elif PLACING == PLACING_NONZERO
  const int columns = nest->also.columns;
  FOR_EACH_AXIS(at, columns, UNROLLED_NEST_AXES) {
    const struct nest_axis *axis = &nest->axes[at];
    dst[spot.dst + rank * (offset_t)scan->list_stride +
        (offset_t)(columns - 1 - at) * (offset_t)scan->column_stride] =
        take_coordinate(&number, axis->as.shape, axis->shape_reciprocal, at + 1 == columns);
  }
#else
  dst[spot.dst + rank * (offset_t)scan->list_stride] = src[spot.src];
#endif
}

/* For one work-item of the last part, with the ranks that it has reached and the sum of all counts. */
INLINE void end_scan(const struct nest *nest, global long *total, global struct board *board, offset_t rank,
                     offset_t counted) {
  const struct scan *scan = &nest->as.scan;
  const long passing = (long)(scan->counts < 0 ? rank : counted);
  const struct fault fault = {0, passing, scan->capacity, 0, scan->operation, true, FAULT_CAPACITY};
  if (total)
    total[scan->total] = passing;
  if (passing > scan->capacity)
    log_fault(board, nest->ticket, fault);
}

#endif
