/* Moves a tile window by window: the window's lanes are rows of src, which are transposed along the table
 * down. */
#ifndef CLINDEX_TRANSPOSE_WINDOWS_CL
#define CLINDEX_TRANSPOSE_WINDOWS_CL

#include "cpu/columns.cl"
#include "cpu/windows.cl"

/* A window's place in dst and src. */
struct band {
  global dst_t *dst;
  global const src_t *src;
  long rows[BAND];
  long ahead; /* from its start to the end of the next window */
  ushort mask;
  int lanes;
};

enum { FOUR_LANES = 0xf };

/* Stores that miss the cache would wait in turn, so the next window's line is asked for now. */
INLINE void write_window(const struct band *band, const bool is_narrow, long offset, lanes_t lanes,
                         struct wide value) {
  global dst_t *to = band->dst + offset;
  PREFETCH_NEAR(to + band->ahead);
  if (is_narrow)
    ((global piece4 *)to)->lanes = COMBINED_LANES(((global piece4 *)to)->lanes, lanes.s0123, value);
  else
    combine_lanes(to, lanes, band->mask, value);
}

/* From registers to dst. Extents of 4 and 20 are common enough for narrow windows to have their own code. */
INLINE void transpose_plain(const struct band *band, const bool is_narrow, struct columns columns,
                            local const long *down, struct wide value, struct prefetcher *prefetcher) {
  for (int number = 0; number < columns.run_count; number++) {
    const long length = columns.runs[number].length;
    global const src_t *from = band->src + columns.runs[number].src;
    long at = 0;
    for (; at + 4 <= length; at += 4) {
      if (at % BAND == 0)
        prefetch_share(prefetcher, min(length - at, (long)BAND) * band->lanes);
      const struct quad quad = read_4_columns(from + at, band->rows, is_narrow);
#pragma unroll
      for (int column = 0; column < 4; column++)
        write_window(band, is_narrow, down[at + column], quad.columns[column], value);
    }
    if (at < length) {
      const struct quad quad = read_4_columns(from + length - 4, band->rows, is_narrow);
#pragma unroll
      for (int column = 1; column < 4; column++)
        if (length - 4 + column >= at)
          write_window(band, is_narrow, down[length - 4 + column], quad.columns[column], value);
    }
    down += length;
  }
}

/* Through the stage, from which the entries down take their columns in any order. */
INLINE void transpose_staged(const struct band *band, struct columns columns, struct table down,
                             local src_t *stage, struct wide value, struct prefetcher *prefetcher) {
  stage_band(stage, BAND, band->src, band->rows, columns, prefetcher, band->lanes / 2);
  for (int j = 0; j < down.count;) {
    const int end = prefetcher ? min(j + BAND, down.count) : down.count;
    prefetch_share(prefetcher, (long)(end - j) * (band->lanes / 2 + 1));
#pragma clang loop unroll_count(2)
    for (; j < end; j++)
      write_window(band, false, down.dst[j], *(local const lanes_t *)(stage + columns.slots[j]), value);
  }
}

OUTLINE void transpose_windows(struct windows windows, struct columns columns, const struct tile *tile,
                               local src_t *stage, global dst_t *dst, global const src_t *src,
                               struct wide value, struct prefetcher *prefetcher) {
  const struct table down = tile->down;
  for (int number = 0; number < windows.count; number++) {
    local const struct window *window = windows.list + number;
    const long next =
        number + 1 < windows.count ? window[1].dst : tile->next.dst - tile->at.dst + windows.list->dst;
    struct band band = {dst + window->dst,     src, {0}, next - window->dst + BAND - 1, (ushort)window->mask,
                        popcount(window->mask)};
#pragma unroll
    for (int r = 0; r < BAND; r++)
      band.rows[r] = window->src[r];
    /* Rows that are whole pages apart evict one another, unless each line is read in one go. */
    const bool rows_collide =
        (band.rows[BAND - 1] - band.rows[BAND - 2]) * SRC_SIZE % 4096 == 0 && band.lanes == BAND;
    if (!columns.is_plain || rows_collide)
      transpose_staged(&band, columns, down, stage, value, prefetcher);
    else if (band.mask == FOUR_LANES)
      transpose_plain(&band, true, columns, down.dst, value, prefetcher);
    else
      transpose_plain(&band, false, columns, down.dst, value, prefetcher);
  }
}

#endif
