/* Embedding bags: neighbouring work-items take neighbouring words of a bag's row, and each walks the bag. */
#include "common/bags.cl"
#include "gpu/faults.cl"
#include "gpu/words.cl"

/* Rows of no width are only checked. */
INLINE bool sum_bag(const struct bags *bags, global dst_word *dst, global const src_word *src,
                    global const uchar *index, global const src_t *weights, pair_t range, pair_t at) {
  const struct index_source *about = &bags->index;
  struct sums sums = begin_sums(zero_word(), true);
  offset_t count = 0;
  bool has_bad = false;
  for (offset_t position = range.x; position < range.y; position += BATCH) {
    src_word terms[BATCH];
    bool is_taken[BATCH];
    FOR_BATCH {
      const long stored = index_at(bags, index, min(position + k, range.y - 1));
      is_taken[k] = position + k < range.y && names_a_slice(about, stored) && bags->width;
      terms[k] =
          is_taken[k] ? src[at.y + (offset_t)slice_of(about, stored) * (offset_t)about->stride] : zero_word();
      has_bad |= is_bad(about, stored);
    }
    FOR_BATCH
    if (is_taken[k]) {
      add_word(&sums, terms[k], weight_at(bags, weights, position + k));
      count++;
    }
  }
  if (bags->width)
    dst[at.x] = count ? finish_sums(&sums, count) : zero_word();
  return has_bad;
}

kernel void bags(BAG_ARGUMENTS(dst_word, src_word)) {
  const pair_t own = range_of(work.shares.span, work.pieces, get_group_id(0));
  bool has_bad = false;
  for (offset_t piece = own.x + get_local_id(0); piece < own.y; piece += get_local_size(0)) {
    offset_t bag = piece;
    const offset_t column = take_coordinate(&bag, work.pieces_per_bag, work.reciprocal, false);
    const pair_t at = (pair_t)((offset_t)work.dst_offset + bag * (offset_t)work.dst_stride +
                                   column * (offset_t)work.dst_column,
                               (offset_t)work.src_offset + column * (offset_t)work.src_column);
    const pair_t range = bag_range(&work, offsets, bag, &has_bad);
    has_bad |= sum_bag(&work, dst, src, index, weights, range, at);
  }
  REPORT_FAULT(board, work.ticket, memory, has_bad, find_bad_bag(&work, index, offsets));
}
