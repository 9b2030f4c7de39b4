/* The "chains" strategy, for reductions that need more room than an element of dst: a piece of a slice gets
 * every term of its chain in order, and is written once. The tiles cover one slice, and `index` is the
 * scratch memory. */
#include "cpu/chain.h"
#include "cpu/cursor.cl"
#include "cpu/row_sums.cl"

enum { CHAINS_AHEAD = 8 };

/* `offsets` are those of all the terms, of which `last` is the last. */
INLINE void sum_chain(const struct walk *walk, global dst_t *dst, global const src_t *src,
                      global const long *offsets, struct range own, long last, struct row row) {
  union row_sums sums;
  long batch[MOST_TERMS + TERMS_AHEAD];
  for (long first = own.first; first < own.end; first += MOST_TERMS) {
    const bool is_last = own.end - first <= MOST_TERMS;
    const struct terms terms = {.offsets = batch,
                                .alphas = &walk->value,
                                .count = is_last ? (int)(own.end - first) : MOST_TERMS,
                                .prefetches = walk->prefetches,
                                .is_first = first == own.first,
                                .excludes_self = walk->index.excludes_self,
                                .total = is_last ? own.end - own.first + !walk->index.excludes_self : 0};
#pragma clang loop vectorize(disable) unroll(disable)
    for (int k = 0; k < terms.count; k++)
      batch[k] = offsets[first + k];
#pragma clang loop vectorize(disable) unroll(disable)
    for (int k = TERMS_AHEAD; terms.prefetches && k < terms.count + TERMS_AHEAD; k++)
      batch[k] = offsets[first + k < last ? first + k : last];
    reduce_row(dst, src, &sums, &terms, row);
  }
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
