/* The "chains" strategy, for reductions that need more room than an element of dst: a piece of a slice gets
 * every term of its chain in order, and is written once. The tiles cover one slice, and `index` is the
 * scratch memory. */
#include "cpu/chain.h"
#include "cpu/cursor.cl"
#include "cpu/row_sums.cl"

enum { CHAINS_AHEAD = 8, TERMS_AHEAD = 16 };

/* `offsets` are those of all the terms, of which `last` is the last. */
INLINE void sum_chain(const struct walk *walk, global dst_t *dst, global const src_t *src,
                      global const long *offsets, struct range own, long last, struct row row) {
  union row_sums sums;
  struct terms terms;
  begin_row(&sums, dst, row, walk->index.excludes_self);
  for (long first = own.first; first < own.end; first += MOST_TERMS) {
    const int count = own.end - first < MOST_TERMS ? (int)(own.end - first) : MOST_TERMS;
#pragma clang loop vectorize(disable) unroll(disable)
    for (int k = 0; k < count; k++) {
      terms.rows[k] = src + offsets[first + k];
      terms.ahead[k] =
          (size_t)(src + offsets[first + k + TERMS_AHEAD < last ? first + k + TERMS_AHEAD : last]);
      terms.alphas[k] = walk->value;
    }
    terms.count = count;
    add_terms(&sums, &terms, row);
  }
  finish_row(dst, &sums, row, own.end - own.first + !walk->index.excludes_self);
}

KERNEL void chains(KERNEL_ARGUMENTS) {
  if (walk.tile_count == 0)
    return;
  const struct chain_memory at = chain_memory(walk.scratch, walk.axes[walk.rank].extent, walk.index.bound);
  global const long *scratch = (global const long *)index;
  global const struct chain *list = (global const struct chain *)(scratch + at.chains);
  struct cursor cursor;
  struct tile tile;
  open_cursor(&cursor, &walk, (local long *)memory, (uint)get_global_id(0));
  while (next_chunk(&cursor, dst, index, board)) {
    const struct range mine = share_of(scratch[at.count], cursor.index_part, walk.index_parts);
    while (next_tile(&cursor, &tile)) {
      const struct row row = {tile.row, walk.axes[0].dst, walk.axes[0].src};
      for (long number = mine.first; number < mine.end; number++)
        for (int i = 0; i < tile.across.count; i++) {
          global dst_t *to = dst + tile.at.dst + tile.across.dst[i];
          prefetch_bytes((size_t)(to + list[min(number + CHAINS_AHEAD, mine.end - 1)].dst),
                         (row.dst_stride == 1 ? row.count : 1) * DST_SIZE);
          const struct range own = {number ? list[number - 1].end : 0, list[number].end};
          sum_chain(&walk, to + list[number].dst, src + tile.at.src + tile.across.src[i], scratch + at.terms,
                    own, list[mine.end - 1].end - 1, row);
        }
    }
  }
}
