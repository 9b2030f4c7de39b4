/* The "bands" strategy: straight from src to dst, 16 neighbouring elements of dst at a time. The tables decide
 * how such a window is put together: by transposing, by picking lanes from a few vectors of src, or not at all,
 * which is one element at a time. */
#define SOURCE global

#include "cpu/columns.cl"
#include "cpu/elements.cl"
#include "cpu/windows.cl"

enum method { BY_ELEMENTS, BY_TRANSPOSING, BY_PICKING };

struct mover {
  enum method method;
  local struct window *windows;
  local struct part *parts;
  int window_count, part_count;
  struct columns columns;
};

/* What each costs for one entry down, in tenths of a cycle or so. */
enum { ELEMENT_COST = COMBINE == COMBINE_ADD ? 20 : COMBINE == COMBINE_FILL ? 10 : 14, WINDOW_COST = 30, PART_COST = 13 };

/* Windows take about as long to find as this many rows take to move. */
enum { FEWEST_USES = 6 };

OUTLINE void prepare_mover(struct mover *mover, const struct cursor *cursor, const struct tile *tile) {
  const long uses = tile->down.count * (cursor->tiles.end - cursor->tiles.first) * cursor->repeats;
  if (tile->across_is_new) {
    mover->windows = (local struct window *)(cursor->memory + cursor->at.windows);
    mover->parts = (local struct part *)(cursor->memory + cursor->at.parts);
    mover->window_count = uses >= FEWEST_USES ? find_windows(tile->across, mover->windows) : 0;
    mover->part_count = COMBINE == COMBINE_FILL ? 0 : -1;
  }
  if (COMBINE != COMBINE_FILL && tile->down_is_new)
    mover->columns = find_columns(cursor, tile->down, true);
  mover->method = BY_ELEMENTS;
  if (mover->window_count == 0)
    return;
  long best = (long)tile->across.count * ELEMENT_COST;
  const long stores = (long)mover->window_count * WINDOW_COST;
  if (COMBINE != COMBINE_FILL) {
    const long transposing = stores + 10 * mover->columns.cost * mover->window_count / tile->down.count;
    mover->method = transposing < best ? BY_TRANSPOSING : BY_ELEMENTS;
    best = min(best, transposing);
  }
#ifdef HAS_LANES
  const int most = (int)min((best - stores) / PART_COST, most_parts(tile->across.count));
  if (mover->part_count < 0) {
    /* One window that needs too many parts is a fair sample. */
    const bool is_hopeful = find_parts(mover->windows, 1, min(most, most / mover->window_count + 2), mover->parts);
    mover->part_count = is_hopeful ? find_parts(mover->windows, mover->window_count, most, mover->parts) : 0;
  }
  if ((COMBINE == COMBINE_FILL || mover->part_count) && mover->part_count <= most && stores < best)
    mover->method = BY_PICKING;
#endif
}

OUTLINE void transpose_tile(const struct mover *mover, struct table down, long step, local lanes_t *stage, global dst_t *dst,
                           global const src_t *src, struct wide value, struct prefetcher *prefetcher) {
  const struct columns columns = mover->columns;
  for (int number = 0; number < mover->window_count; number++) {
    local const struct window *window = mover->windows + number;
    global dst_t *to = dst + window->dst;
    const ushort mask = (ushort)window->mask;
    const int weight = popcount((uint)mask) / 2;
    /* The end of the next window, in this tile or the next. Stores that miss the cache would wait in turn. */
    const long ahead = (number + 1 < mover->window_count ? window[1].dst : step + mover->windows->dst) - window->dst + BAND - 1;
    long rows[BAND];
#pragma unroll
    for (int r = 0; r < BAND; r++)
      rows[r] = window->src[r];
    stage_band((local src_t *)stage, BAND, src, rows, columns, prefetcher, weight);
    for (int j = 0; j < down.count;) {
      const int end = prefetcher ? min(j + BAND, down.count) : down.count;
      prefetch_share(prefetcher, (long)(end - j) * (weight + 1));
#pragma clang loop unroll_count(2)
      for (; j < end; j++) {
        global dst_t *lanes = to + down.dst[j];
        PREFETCH_NEAR(lanes + ahead);
        combine_lanes(lanes, *(local const lanes_t *)((local const src_t *)stage + columns.slots[j]), mask, value);
      }
    }
  }
}

#ifdef HAS_LANES
INLINE void pick_rows(const struct mover *mover, struct table down, int first, const int rows, global dst_t *dst,
                      global const src_t *src, struct wide value, struct prefetcher *prefetcher) {
  global dst_t *dst_rows[ROWS_AT_ONCE];
  global const src_t *src_rows[ROWS_AT_ONCE];
  FOR_EACH_ROW(rows) {
    dst_rows[row] = dst + down.dst[first + row];
    src_rows[row] = src + down.src[first + row];
  }
  local const struct part *part = mover->parts;
  local const struct window *end = mover->windows + mover->window_count;
  for (local const struct window *window = mover->windows; window < end; window++) {
    lanes_t lanes[ROWS_AT_ONCE] = {0, 0, 0, 0};
#pragma clang loop unroll(disable)
    for (int left = window->parts; COMBINE != COMBINE_FILL && left > 0; left--, part++) {
      FOR_EACH_ROW(rows)
        lanes[row] = pick_lanes(lanes[row], load_lanes(src_rows[row] + part->src, (ushort)part->reads),
                                ((local const picks16 *)part->picks)->lanes, (ushort)part->mask);
    }
    const long to = window->dst;
    const ushort mask = (ushort)window->mask;
    FOR_EACH_ROW(rows)
      combine_lanes(dst_rows[row] + to, lanes[row], mask, value);
    prefetch_share(prefetcher, (long)popcount((uint)mask) * rows);
  }
}

OUTLINE void pick_tile(const struct mover *mover, struct table down, global dst_t *dst, global const src_t *src,
                      struct wide value, struct prefetcher *prefetcher) {
  int j = 0;
  for (; j + ROWS_AT_ONCE <= down.count; j += ROWS_AT_ONCE)
    pick_rows(mover, down, j, ROWS_AT_ONCE, dst, src, value, prefetcher);
  for (; j < down.count; j++)
    pick_rows(mover, down, j, 1, dst, src, value, prefetcher);
}
#endif

kernel void bands(KERNEL_ARGUMENTS) {
  struct cursor cursor;
  struct tile tile;
  struct mover mover;
  struct prefetcher prefetcher;
  struct prefetcher *ahead = walk.prefetches ? &prefetcher : 0;
  open_cursor(&cursor, &walk, (local long *)memory, (int)get_global_id(0));
  while (next_chunk(&cursor, dst, index, faults))
    while (next_tile(&cursor, &tile)) {
      global dst_t *to = dst + tile.at.dst;
      global const src_t *from = src + tile.at.src;
      if (tile.across_is_new || tile.down_is_new)
        prepare_mover(&mover, &cursor, &tile);
      if (ahead)
        aim_prefetcher(ahead, &cursor, &tile, dst, src);
      if (COMBINE != COMBINE_FILL && mover.method == BY_TRANSPOSING)
        transpose_tile(&mover, tile.down, tile.next.dst - tile.at.dst, (local lanes_t *)(cursor.memory + cursor.at.stage), to, from, walk.value, ahead);
#ifdef HAS_LANES
      else if (mover.method == BY_PICKING)
        pick_tile(&mover, tile.down, to, from, walk.value, ahead);
#endif
      else
        write_elements(tile.across, tile.down, to, from, walk.value, ahead);
    }
}
