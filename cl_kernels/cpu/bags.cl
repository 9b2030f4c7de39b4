/* Embedding bags: the sums for a piece of a bag's row stay in the cache while the table's rows go by. */
#include "common/bags.cl"
#include "cpu/claims.cl"
#include "cpu/row_sums.cl"

/* Rows are asked for this many positions early, into the next bags too. */
enum { ROWS_AHEAD = 24 };

INLINE bool sum_bag(const struct bags *bags, global dst_t *dst, global const src_t *src,
                    global const uchar *index, global const src_t *weights, pair_t range, struct row row) {
  const struct index_source *about = &bags->index;
  union row_sums sums;
  struct terms terms;
  long count = 0;
  bool has_bad = false;
  begin_row(&sums, dst, row, true);
  for (ulong position = range.x; position < range.y; count += terms.count) {
    int taken = 0;
    for (; position < range.y && taken < MOST_TERMS; position++) {
      const long stored = index_at(bags, index, position);
      if (bags->prefetches && position + ROWS_AHEAD < (ulong)bags->offsets.bound)
        prefetch_row(src + (ulong)index_at(bags, index, position + ROWS_AHEAD) * about->stride, row.count,
                     row.src_stride);
      if (names_a_slice(about, stored)) {
        terms.rows[taken] = src + slice_of(about, stored) * about->stride;
        terms.alphas[taken++] = weight_at(bags, weights, position);
      } else {
        has_bad |= !is_padding(about, stored);
      }
    }
    terms.count = taken;
    add_terms(&sums, &terms, row);
  }
  const dst_t zero = {0};
  if (count)
    finish_row(dst, &sums, row, count);
  else
#pragma clang loop vectorize(disable) unroll(disable)
    for (long at = 0; at < row.count; at++)
      dst[at * row.dst_stride] = zero;
  return has_bad;
}

KERNEL void bags(BAG_ARGUMENTS(dst_t, src_t)) {
  bool has_bad = false;
  int part = 0;
  FOR_EACH_PART(part, work, board) {
    const pair_t own = range_of(work.shares.span, work.pieces, (uint)part);
    for (ulong piece = own.x; piece < own.y; piece++) {
      ulong bag = piece;
      const long first =
          SUMMED_ROW * (long)take_coordinate(&bag, work.pieces_per_bag, work.reciprocal, false);
      const struct row row = {min(work.width - first, (long)SUMMED_ROW), work.dst_column, work.src_column};
      const pair_t range = bag_range(&work, offsets, bag, &has_bad);
      has_bad |=
          sum_bag(&work, dst + (work.dst_offset + (long)bag * work.dst_stride + first * row.dst_stride),
                  src + (work.src_offset + first * row.src_stride), index, weights, range, row);
    }
  }
  if (has_bad && claim_fault(board, work.ticket))
    log_fault(board, work.ticket, find_bad_bag(&work, index, offsets));
}
