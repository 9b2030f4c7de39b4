/* The "bands" strategy: straight from src to dst, 16 neighbouring elements of dst at a time. The tables
 * decide how such a window is put together: by transposing, by picking lanes from a few vectors of src, or
 * not at all, which is one element at a time. */
#define SOURCE global

#include "cpu/pick_windows.cl"
#include "cpu/transpose_windows.cl"

enum method { BY_ELEMENTS, BY_TRANSPOSING, BY_PICKING };

struct mover {
  enum method method;
  struct windows windows;
  int fragment_count; /* -1 until they have been looked for */
  struct columns columns;
};

/* For one entry down. */
INLINE long cost_of_stores(struct windows windows) {
  long cost = 0;
  for (int at = 0; at < windows.count; at++)
    cost += window_cost((uint)windows.list[at].mask);
  return cost;
}

OUTLINE void prepare_mover(struct mover *mover, const struct cursor *cursor, const struct tile *tile) {
  const long uses = tile->down.count * (cursor->tiles.end - cursor->tiles.first) * cursor->repeats;
  if (tile->across_is_new) {
    mover->windows.list = (local struct window *)(cursor->memory + cursor->at.windows);
    mover->windows.fragments = (local struct fragment *)(cursor->memory + cursor->at.fragments);
    mover->windows.count = uses >= FEWEST_USES ? find_windows(tile->across, mover->windows.list) : 0;
    mover->fragment_count = COMBINE == COMBINE_FILL ? 0 : -1;
  }
  if (COMBINE != COMBINE_FILL && tile->down_is_new)
    mover->columns = find_columns(cursor, tile->down);
  mover->method = BY_ELEMENTS;
  if (mover->windows.count == 0)
    return;
  long best = (long)tile->across.count * ELEMENT_COST;
  const long stores = cost_of_stores(mover->windows);
  if (COMBINE != COMBINE_FILL) {
    const long transposing = stores + 10 * mover->columns.cost * mover->windows.count / tile->down.count;
    mover->method = transposing < best ? BY_TRANSPOSING : BY_ELEMENTS;
    best = min(best, transposing);
  }
#ifdef HAS_LANES
  const int most = (int)min((best - stores) / FRAGMENT_COST, most_fragments(tile->across.count));
  if (mover->fragment_count < 0) {
    /* One window that needs too many fragments is a fair sample. */
    const bool is_hopeful = find_fragments(mover->windows.list, 1, min(most, most / mover->windows.count + 2),
                                           mover->windows.fragments);
    mover->fragment_count =
        is_hopeful ? find_fragments(mover->windows.list, mover->windows.count, most, mover->windows.fragments)
                   : 0;
  }
  if ((COMBINE == COMBINE_FILL || mover->fragment_count) && mover->fragment_count <= most && stores < best)
    mover->method = BY_PICKING;
#endif
}

KERNEL void bands(KERNEL_ARGUMENTS) {
  struct cursor cursor;
  struct tile tile;
  struct mover mover;
  struct prefetcher prefetcher;
  struct prefetcher *ahead = walk.prefetches ? &prefetcher : 0;
  open_cursor(&cursor, &walk, (local long *)memory, (uint)get_global_id(0));
  while (next_chunk(&cursor, dst, index, board))
    while (next_tile(&cursor, &tile)) {
      global dst_t *to = dst + tile.at.dst;
      global const src_t *from = src + tile.at.src;
      if (tile.across_is_new || tile.down_is_new)
        prepare_mover(&mover, &cursor, &tile);
      if (ahead)
        aim_prefetcher(ahead, &cursor, &tile, dst, src);
      if (COMBINE != COMBINE_FILL && mover.method == BY_TRANSPOSING)
        transpose_windows(mover.windows, mover.columns, &tile,
                          (local src_t *)(cursor.memory + cursor.at.stage), to, from, walk.value, ahead);
#ifdef HAS_LANES
      else if (mover.method == BY_PICKING)
        pick_windows(mover.windows, tile.down, to, from, walk.value, ahead);
#endif
      else
        write_elements(tile.across, tile.down, to, from, walk.value, ahead);
    }
}
