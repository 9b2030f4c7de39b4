/* Moves a tile by putting each window together from its fragments, for a few entries down at a time. */
#ifndef CLINDEX_PICK_WINDOWS_CL
#define CLINDEX_PICK_WINDOWS_CL

#include "cpu/elements.cl"
#include "cpu/windows.cl"

#ifdef HAS_LANES
INLINE void pick_rows(struct windows windows, struct table down, int first, const int rows, global dst_t *dst,
                      global const src_t *src, struct wide value, struct prefetcher *prefetcher) {
  global dst_t *dst_rows[ROWS_AT_ONCE];
  global const src_t *src_rows[ROWS_AT_ONCE];
  FOR_EACH_ROW(rows) {
    dst_rows[row] = dst + down.dst[first + row];
    src_rows[row] = src + down.src[first + row];
  }
  local const struct fragment *fragment = windows.fragments;
  local const struct window *end = windows.list + windows.count;
  for (local const struct window *window = windows.list; window < end; window++) {
    lanes_t lanes[ROWS_AT_ONCE] = {0, 0, 0, 0};
#pragma clang loop unroll(disable)
    for (int left = window->fragments; COMBINE != COMBINE_FILL && left > 0; left--, fragment++) {
      FOR_EACH_ROW(rows)
      lanes[row] = pick_lanes(lanes[row], load_lanes(src_rows[row] + fragment->src, (ushort)fragment->reads),
                              ((local const picks16 *)fragment->picks)->lanes, (ushort)fragment->mask);
    }
    const long to = window->dst;
    const ushort mask = (ushort)window->mask;
    FOR_EACH_ROW(rows)
    combine_lanes(dst_rows[row] + to, lanes[row], mask, value);
    prefetch_share(prefetcher, (long)popcount((uint)mask) * rows);
  }
}

OUTLINE void pick_windows(struct windows windows, struct table down, global dst_t *dst,
                          global const src_t *src, struct wide value, struct prefetcher *prefetcher) {
  int j = 0;
  for (; j + ROWS_AT_ONCE <= down.count; j += ROWS_AT_ONCE)
    pick_rows(windows, down, j, ROWS_AT_ONCE, dst, src, value, prefetcher);
  for (; j < down.count; j++)
    pick_rows(windows, down, j, 1, dst, src, value, prefetcher);
}
#endif

#endif
