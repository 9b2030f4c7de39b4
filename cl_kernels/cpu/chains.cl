/* The "chains" strategy, for reductions that need more room than an element of dst: a piece of a slice gets
 * every term of its chain in order, and is written once. The tiles cover one slice, and `index` is the
 * scratch memory. */
#include "cpu/chain.h"
#include "cpu/cursor.cl"
#include "cpu/row_sums.cl"

/* The chain whose first lines are asked for while another is summed. */
enum { CHAINS_AHEAD = 6 };

INLINE void sum_chain(const struct walk *walk, global dst_t *dst, global const src_t *src,
                      global const struct link *links, long link, struct row row) {
  union row_sums sums;
  struct terms terms;
  long count = !walk->index.excludes_self;
  begin_row(&sums, dst, row, walk->index.excludes_self);
  while (link >= 0) {
    for (terms.count = 0; link >= 0 && terms.count < MOST_TERMS; link = links[link].next) {
      prefetch_row(src + links[link].src, row.count, row.src_stride);
      terms.rows[terms.count] = src + links[link].src;
      terms.alphas[terms.count++] = walk->value;
    }
    add_terms(&sums, &terms, row);
    count += terms.count;
  }
  finish_row(dst, &sums, row, count);
}

KERNEL void chains(KERNEL_ARGUMENTS) {
  if (walk.tile_count == 0)
    return;
  const struct chain_memory at = chain_memory(walk.scratch, walk.axes[walk.rank].extent, walk.index.bound);
  global const long *scratch = (global const long *)index;
  global const struct chain *list = (global const struct chain *)(scratch + at.chains);
  global const struct link *links = (global const struct link *)(scratch + at.links);
  struct cursor cursor;
  struct tile tile;
  open_cursor(&cursor, &walk, (local long *)memory, (uint)get_global_id(0));
  while (next_chunk(&cursor, dst, index, board)) {
    const struct range mine = share_of(scratch[at.count], cursor.index_part, walk.index_parts);
    while (next_tile(&cursor, &tile))
      for (long number = mine.first; number < mine.end; number++)
        for (int i = 0; i < tile.across.count; i++) {
          global dst_t *to = dst + tile.at.dst + tile.across.dst[i] + list[number].dst;
          global const src_t *from = src + tile.at.src + tile.across.src[i];
          const struct row row = {tile.row, walk.axes[0].dst, walk.axes[0].src};
          const struct chain later = list[min(number + CHAINS_AHEAD, mine.end - 1)];
          prefetch_row(to + later.dst - list[number].dst, row.count, row.dst_stride);
          prefetch_row(from + links[later.first].src, row.count, row.src_stride);
          sum_chain(&walk, to, from, links, list[number].first, row);
        }
  }
}
