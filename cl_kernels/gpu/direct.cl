/* The "direct" strategy: neighbouring work-items take neighbouring words of dst, straight from src. Each
 * finds its place once, and then takes a few equal steps along the long axis. */
#include "gpu/entries.cl"

#if REDUCES

INLINE void add_run(const struct grid *grid, global dst_word *dst, global const src_word *src,
                    global const pair_t *list, struct piece piece, pair_t entry, uint steps) {
  const offset_t dst_step = (offset_t)grid->as.steps.dst;
  const offset_t src_step = (offset_t)grid->as.steps.src;
  const offset_t end = run_end(list, piece.position, entry.x, (offset_t)grid->length);
  const pair_t first = offsets_of(grid, entry);
  for (uint step = 0; step < steps; step += BATCH) {
    const offset_t to = piece.dst + first.x + step * dst_step;
    struct sums sums[BATCH];
    FOR_BATCH
    if (step + k < steps)
      sums[k] = begin_sums(dst[to + k * dst_step], grid->index.excludes_self);
    for (offset_t position = piece.position; position < end; position++) {
      const offset_t from = piece.src + step * src_step +
                            (position == piece.position ? first : offsets_of(grid, list[position])).y;
      src_word terms[BATCH];
      FOR_BATCH
      terms[k] = step + k < steps ? src[from + k * src_step] : zero_word();
      FOR_BATCH
      if (step + k < steps)
        add_word(&sums[k], terms[k], grid->value);
    }
    FOR_BATCH
    if (step + k < steps)
      dst[to + k * dst_step] = finish_sums(&sums[k], end - piece.position + !grid->index.excludes_self);
  }
}

#else

INLINE void move_words(const struct grid *grid, global dst_word *dst, global const src_word *src, pair_t at,
                       bool reads, uint steps) {
  const pair_t stride = (pair_t)((offset_t)grid->as.steps.dst, (offset_t)grid->as.steps.src);
  for (uint step = 0; step < steps; step += BATCH, at += BATCH * stride) {
    src_word words[BATCH];
    FOR_BATCH
    words[k] = COMBINE != COMBINE_FILL && reads && step + k < steps ? src[at.y + k * stride.y] : zero_word();
    FOR_BATCH
    if (step + k < steps)
      dst[at.x + k * stride.x] = moved_word(words[k], grid->value);
  }
}

#endif

INLINE void move_piece(const struct grid *grid, global dst_word *dst, global const src_word *src,
                       global const uchar *index, offset_t number, offset_t *bad) {
  const bool is_indexed = MAY_INDEX && grid->positions != NO_AXIS;
  const struct piece piece = find_piece(grid, number);
  const uint steps = (uint)grid->as.steps.count - (piece.along >= (offset_t)grid->as.steps.first_short);
  const pair_t entry = is_indexed ? read_entry(grid, index, piece.position, bad) : 0;
  if (steps == 0 || !writes_slice(grid, index, piece.position, entry))
    return;
#if REDUCES
  add_run(grid, dst, src, list_of(grid, index), piece, entry, steps);
#else
  move_words(grid, dst, src, (pair_t)(piece.dst, piece.src) + offsets_of(grid, entry),
             !is_indexed || has_slice(grid, entry), steps);
#endif
}

kernel void direct(KERNEL_ARGUMENTS) {
  offset_t bad = NOWHERE;
  for (offset_t number = get_global_id(0); number < (offset_t)grid.pieces; number += get_global_size(0)) {
    move_piece(&grid, dst, src, index, number, &bad);
    if (!IS_DEEP)
      break;
  }
#if MAY_INDEX
  report_bad_index(&grid, index, board, (local offset_t *)memory, bad);
#endif
}
