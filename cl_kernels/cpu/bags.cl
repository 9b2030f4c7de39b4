/* Embedding bags: the sums for a piece of a bag's row stay in registers while the table's rows go by. The
 * index is read a stretch at a time, which serves many short bags. */
#include "common/bags.cl"
#include "cpu/claims.cl"
#include "cpu/eights.cl"
#include "cpu/row_sums.cl"

/* The offsets of the rows that some positions name, and their weights. */
struct reading {
  long offsets[MOST_TERMS + TERMS_AHEAD];
  struct wide alphas[MOST_TERMS];
  ulong first, end;
  bool is_usual; /* no value is negative, too large or padding */
};

OUTLINE void read_positions(struct reading *reading, const struct bags *bags, global const uchar *index,
                            global const src_t *weights, ulong first) {
  const struct index_source about = bags->index;
  const ulong left = (ulong)bags->offsets.bound - first;
  const ulong step = (ulong)bags->index_step;
  const ulong wanted = left < MOST_TERMS + TERMS_AHEAD ? left : MOST_TERMS + TERMS_AHEAD;
  long8 signs = 0;
#pragma clang loop unroll(disable)
  for (ulong done = 0; wanted >= 8 && done < wanted; done += 8) {
    done = done + 8 <= wanted ? done : wanted - 8;
    const long8 values = load_eight(&about, index, (ulong)about.offset + (first + done) * step, (long)step);
    signs |= unusual_signs(&about, values);
    ((longs8 *)(reading->offsets + done))->lanes = as_long8(as_ulong8(values) * (ulong)about.stride);
  }
#pragma clang loop vectorize(disable) unroll(disable)
  for (ulong past = wanted >= 8 ? wanted : 0; bags->prefetches && past < MOST_TERMS + TERMS_AHEAD; past++)
    reading->offsets[past] = 0;
  reading->first = first;
  reading->end = first + (left < MOST_TERMS ? left : MOST_TERMS);
  reading->is_usual = wanted >= 8 && !is_any_negative(signs);
#pragma clang loop vectorize(disable) unroll(disable)
  for (ulong position = first; weights && position < reading->end; position++)
    reading->alphas[position - first] = weight_at(bags, weights, position);
}

/* For any values. Those that name a row are moved to the front of their own part of the reading, whose other
 * parts stay as they are. Returns how many there are, in x, and whether one is bad. */
OUTLINE int2 sift_positions(struct reading *reading, const struct bags *bags, global const uchar *index,
                            global const src_t *weights, ulong first, ulong end) {
  const struct index_source *about = &bags->index;
  int2 found = 0;
  for (ulong position = first; position < end; position++) {
    const long stored = index_at(bags, index, position);
    found.y |= is_bad(about, stored);
    if (names_a_slice(about, stored)) {
      const ulong at = first - reading->first + (ulong)found.x++;
      reading->offsets[at] = slice_of(about, stored) * about->stride;
      reading->alphas[at] = weight_at(bags, weights, position);
    }
  }
  return found;
}

INLINE bool sum_bag(const struct bags *bags, struct reading *reading, global dst_t *dst,
                    global const src_t *src, global const uchar *index, global const src_t *weights,
                    pair_t range, struct row row) {
  union row_sums sums;
  long total = 0;
  bool has_bad = false;
  for (ulong first = range.x, end = 0; first < range.y; first = end) {
    if (first < reading->first || first >= reading->end)
      read_positions(reading, bags, index, weights, first);
    end = range.y < reading->end ? range.y : reading->end;
    const int2 found = reading->is_usual ? (int2)((int)(end - first), 0)
                                         : sift_positions(reading, bags, index, weights, first, end);
    has_bad |= found.y;
    total += found.x;
    const struct terms terms = {.offsets = reading->offsets + (first - reading->first),
                                .alphas = reading->alphas + (weights ? first - reading->first : 0),
                                .count = found.x,
                                .alpha_step = weights != 0,
                                .prefetches = bags->prefetches,
                                .is_first = first == range.x,
                                .excludes_self = true,
                                .total = end == range.y ? total : 0};
    reduce_row(dst, src, &sums, &terms, row);
  }
  const dst_t zero = {0};
#pragma clang loop vectorize(disable) unroll(disable)
  for (long at = 0; total == 0 && at < row.count; at++)
    dst[at * row.dst_stride] = zero;
  return has_bad;
}

OUTLINE bool sum_pieces(const struct bags *bags, global dst_t *dst, global const src_t *src,
                        global const uchar *index, global const uchar *offsets, global const src_t *weights,
                        pair_t own) {
  struct reading reading;
  bool has_bad = false;
  reading.first = reading.end = 0;
  reading.alphas[0] = bags->one;
  for (ulong piece = own.x; piece < own.y; piece++) {
    ulong bag = piece;
    const long first =
        bags->pieces_per_bag == 1
            ? 0
            : SUMMED_ROW * (long)take_coordinate(&bag, bags->pieces_per_bag, bags->reciprocal, false);
    const long left = bags->width - first;
    const struct row row = {left < SUMMED_ROW ? left : SUMMED_ROW, bags->dst_column, bags->src_column};
    const pair_t range = bag_range(bags, offsets, bag, &has_bad);
    has_bad |= sum_bag(bags, &reading,
                       dst + (bags->dst_offset + (long)bag * bags->dst_stride + first * row.dst_stride),
                       src + (bags->src_offset + first * row.src_stride), index, weights, range, row);
  }
  return has_bad;
}

KERNEL void bags(BAG_ARGUMENTS(dst_t, src_t)) {
  bool has_bad = false;
  int part = 0;
  FOR_EACH_PART(part, work, board)
  has_bad |= sum_pieces(&work, dst, src, index, offsets, weights,
                        range_of(work.shares.span, work.pieces, (uint)part));
  if (has_bad && claim_fault(board, work.ticket))
    log_fault(board, work.ticket, find_bad_bag(&work, index, offsets));
}
