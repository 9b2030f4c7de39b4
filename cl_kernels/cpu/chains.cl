/* The "chains" strategy, for sums of f16 and bf16: a piece of a slice is widened, gets every term of its
 * chain in order, and is rounded once. The tiles cover one slice, and `index` is the scratch memory. */
#include "common/combine.cl"
#include "cpu/chain.h"
#include "cpu/cursor.cl"
#include "cpu/halves.cl"

/* The chain whose first lines are asked for while another is summed. */
enum { CHAINS_AHEAD = 6 };

union sums {
  float16 vectors[CHAIN_ROW / 16];
  float each[CHAIN_ROW];
};

INLINE float16 widen_sixteen(global const src_t *from) {
  const ushort16 bits = ((global const halves16 *)from)->lanes;
  return SRC_KIND == KIND_BFLOAT ? as_float16(__builtin_convertvector(bits, uint16) << 16) : widen_f16s(bits);
}

/* A dense row goes by vectors as far as they reach. */
INLINE void sum_chain(global dst_t *dst, global const src_t *src, global const struct link *links, long first,
                      long count, long dst_stride, long src_stride, struct wide alpha) {
  const long vectors = dst_stride == 1 && src_stride == 1 ? count / 16 : 0;
  union sums sums;
  for (long at = 0; at < vectors; at++)
    sums.vectors[at] = widen_sixteen(dst + 16 * at);
  for (long at = 16 * vectors; at < count; at++)
    sums.each[at] = widen_src(dst[at * dst_stride]);
  for (long link = first; link >= 0; link = links[link].next) {
    global const src_t *terms = src + links[link].src;
    for (long at = 0; at < vectors; at++)
      sums.vectors[at] =
          ADD_SCALED(sums.vectors[at], as_float((uint)alpha.low), widen_sixteen(terms + 16 * at));
    for (long at = 16 * vectors; at < count; at++)
      sums.each[at] = add_element(sums.each[at], terms[at * src_stride], alpha);
  }
  const long narrowed = DST_KIND == KIND_FLOAT ? vectors : 0;
  for (long at = 0; at < narrowed; at++)
    ((global halves16 *)dst)[at].lanes = narrow_f16s(sums.vectors[at]);
  for (long at = 16 * narrowed; at < count; at++)
    dst[at * dst_stride] = narrow_dst(sums.each[at]);
}

KERNEL void chains(KERNEL_ARGUMENTS) {
  if (walk.tile_count == 0)
    return;
  const struct chain_memory at = chain_memory(walk.scratch, walk.axes[walk.rank].extent, walk.index.bound);
  global const long *scratch = (global const long *)index;
  global const struct chain *list = (global const struct chain *)(scratch + at.chains);
  global const struct link *links = (global const struct link *)(scratch + at.links);
  const struct walk_axis row = walk.axes[0];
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
          if (row.dst != 1 || row.src != 1) {
            sum_chain(to, from, links, list[number].first, tile.row, row.dst, row.src, walk.value);
            continue;
          }
          const struct chain later = list[min(number + CHAINS_AHEAD, mine.end - 1)];
          prefetch_bytes((size_t)(to + later.dst - list[number].dst), tile.row * DST_SIZE);
          prefetch_bytes((size_t)(from + links[later.first].src), tile.row * SRC_SIZE);
          sum_chain(to, from, links, list[number].first, tile.row, 1, 1, walk.value);
        }
  }
}
