/* The "chains" strategy, for reductions that need more room than an element of dst: a piece of a slice gets
 * every term of its chain in order, and is written once. The tiles cover one slice, and `index` is the
 * scratch memory. */
#include "cpu/chain.h"
#include "cpu/cursor.cl"
#include "cpu/row_sums.cl"

enum { CHAINS_AHEAD = 8, TERMS_AHEAD = 16 };

/* Goes along the chains some terms ahead of the sums, to say what they should prefetch. */
struct scout {
  global const struct chain *chain, *last;
  long link;
};

INLINE long advance_scout(struct scout *scout, global const struct link *links) {
  if (scout->link < 0) {
    scout->chain += scout->chain < scout->last;
    scout->link = scout->chain->first;
    PREFETCH_SOON(
        links +
        (scout->last - scout->chain > CHAINS_AHEAD ? scout->chain + CHAINS_AHEAD : scout->last)->first);
  }
  const struct link link = links[scout->link];
  scout->link = link.next;
  return link.src;
}

INLINE void sum_chain(const struct walk *walk, global dst_t *dst, global const src_t *src,
                      global const struct link *links, long link, struct row row, struct scout *scout) {
  union row_sums sums;
  struct terms terms;
  long count = !walk->index.excludes_self;
  begin_row(&sums, dst, row, walk->index.excludes_self);
  while (link >= 0) {
    for (terms.count = 0; link >= 0 && terms.count < MOST_TERMS; link = links[link].next) {
      terms.ahead[terms.count] = (size_t)(src + advance_scout(scout, links));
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
    while (mine.first < mine.end && next_tile(&cursor, &tile)) {
      const struct row row = {tile.row, walk.axes[0].dst, walk.axes[0].src};
      struct scout scout = {list + mine.first, list + mine.end - 1, list[mine.first].first};
      for (int term = 0; term < TERMS_AHEAD; term++)
        advance_scout(&scout, links);
      for (long number = mine.first; number < mine.end; number++)
        for (int i = 0; i < tile.across.count; i++) {
          global dst_t *to = dst + tile.at.dst + tile.across.dst[i];
          prefetch_bytes((size_t)(to + list[min(number + CHAINS_AHEAD, mine.end - 1)].dst),
                         (row.dst_stride == 1 ? row.count : 1) * DST_SIZE);
          sum_chain(&walk, to + list[number].dst, src + tile.at.src + tile.across.src[i], links,
                    list[number].first, row, &scout);
        }
    }
  }
}
