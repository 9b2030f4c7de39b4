/* The "rows" strategy, for when dst and src are fast along the same axis: each tile goes straight from src to
 * dst. A part owns whole elements of dst and walks the index in order, so it needs no atomics. */
#define SOURCE global
#define IS_STAGED 0

#include "cpu/cursor.cl"
#include "cpu/write_tile.cl"

/* For a tile of one row that is not in the cache. The processor does not look far enough ahead by itself. */
OUTLINE void write_far_elements(struct table table, global dst_t *dst, SOURCE const src_t *src, bool scatters,
                                struct wide value) {
  enum { LEAD = 48 };
  const size_t base = scatters ? (size_t)dst : (size_t)src;
  local const long *offsets = scatters ? table.dst : table.src;
#pragma clang loop vectorize(disable) unroll(disable)
  for (int i = -LEAD; i < table.count; i++) {
    if (i + LEAD < table.count)
      PREFETCH(base + offsets[i + LEAD] * DST_SIZE);
    if (i >= 0)
      dst[table.dst[i]] = COMBINED(dst[table.dst[i]], src[table.src[i]], value);
  }
}

KERNEL void rows(KERNEL_ARGUMENTS) {
  struct cursor cursor;
  struct tile tile;
  struct writer writer;
  struct prefetcher prefetcher;
  open_cursor(&cursor, &walk, (local long *)memory, (uint)get_global_id(0));
  while (next_chunk(&cursor, dst, index, board))
    while (next_tile(&cursor, &tile)) {
      if (tile.across_is_new || tile.down_is_new)
        prepare_writer(&writer, &cursor, tile.across, tile.down, tile.row, walk.axes[0].src);
      const bool prefetches = !HAS_ONLY_RUNS && walk.prefetches && writer.run_count == 0;
      if (prefetches && walk.positions && tile.down.count == 1) {
        write_far_elements(tile.across, dst + tile.at.dst + *tile.down.dst,
                           src + tile.at.src + *tile.down.src, walk.index.scatters, walk.value);
        continue;
      }
      if (prefetches)
        aim_prefetcher(&prefetcher, &cursor, &tile, dst, src);
      write_tile(&writer, dst + tile.at.dst, src + tile.at.src, walk.value, prefetches ? &prefetcher : 0);
    }
  if (walk.streams)
    finish_streams();
}
