/* Embedding bags: the sums for a piece of a bag's row stay in the cache while the table's rows go by. */
#include "common/bags.cl"
#include "cpu/claims.cl"
#include "cpu/eights.cl"
#include "cpu/row_sums.cl"

/* Rows are asked for this many positions early, into the next bags too. */
enum { ROWS_AHEAD = 24 };

/* For any values. */
OUTLINE bool take_terms(struct terms *terms, const struct bags *bags, global const src_t *src,
                        global const uchar *index, global const src_t *weights, ulong first, ulong end) {
  const struct index_source *about = &bags->index;
  bool has_bad = false;
  for (ulong position = first; position < end; position++) {
    const long stored = index_at(bags, index, position);
    has_bad |= is_bad(about, stored);
    if (names_a_slice(about, stored)) {
      terms->rows[terms->count] = src + slice_of(about, stored) * about->stride;
      terms->ahead[terms->count] = (size_t)src;
      terms->alphas[terms->count++] = weight_at(bags, weights, position);
    }
  }
  return has_bad;
}

/* The same for up to eight, unless the index ends soon, or a value is negative, too large or padding. */
INLINE bool take_usual(struct terms *terms, const struct bags *bags, global const src_t *src,
                       global const uchar *index, global const src_t *weights, ulong first, int count) {
  const struct index_source *about = &bags->index;
  const ulong at = (ulong)about->offset + first * (ulong)bags->index_step;
  if (first + ROWS_AHEAD + 8 > (ulong)bags->offsets.bound)
    return false;
  const long8 values = load_eight(about, index, at, bags->index_step);
  if (is_any_negative(unusual_signs(about, values)))
    return false;
  const ulong row_bytes = (ulong)about->stride * SRC_SIZE;
  const union eight rows = {values};
  const union eight later = {
      load_eight(about, index, at + ROWS_AHEAD * (ulong)bags->index_step, bags->index_step)};
  const int taken = terms->count;
#pragma unroll
  for (int k = 0; k < 8; k++) {
    terms->rows[taken + k] = src + rows.each[k] * about->stride;
    terms->ahead[taken + k] = (size_t)src + (ulong)later.each[k] * row_bytes;
    terms->alphas[taken + k] = weight_at(bags, weights, first + k);
  }
  terms->count = taken + count;
  return true;
}

INLINE bool sum_bag(const struct bags *bags, global dst_t *dst, global const src_t *src,
                    global const uchar *index, global const src_t *weights, pair_t range, struct row row) {
  union row_sums sums;
  struct terms terms;
  long count = 0;
  bool has_bad = false;
  begin_row(&sums, dst, row, true);
  for (ulong first = range.x; first < range.y; count += terms.count) {
    for (terms.count = 0; first < range.y && terms.count + 8 <= MOST_TERMS; first += 8) {
      const ulong end = first + 8 < range.y ? first + 8 : range.y;
      if (!take_usual(&terms, bags, src, index, weights, first, (int)(end - first)))
        has_bad |= take_terms(&terms, bags, src, index, weights, first, end);
    }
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
