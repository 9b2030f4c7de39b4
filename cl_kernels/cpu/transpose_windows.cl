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
  local const long *rows;
  long ahead; /* from its start to the end of the next window */
  ushort mask;
  bool looks_ahead;
};

enum { FOUR_LANES = 0xf };

INLINE struct band band_at(struct windows windows, int number, const struct tile *tile, global dst_t *dst,
                           global const src_t *src, const bool looks_ahead) {
  local const struct window *window = windows.list + number;
  const long next =
      number + 1 < windows.count ? window[1].dst : tile->next.dst - tile->at.dst + windows.list->dst;
  const struct band band = {dst + window->dst,    src,        window->src, next - window->dst + BAND - 1,
                            (ushort)window->mask, looks_ahead};
  return band;
}

/* Stores that miss the cache would wait in turn, so the next window's line is asked for now. */
INLINE void write_window(struct band band, const bool is_narrow, long offset, lanes_t lanes,
                         struct wide value) {
  global dst_t *to = band.dst + offset;
  if (band.looks_ahead)
    PREFETCH_NEAR(to + band.ahead);
  if (is_narrow)
    ((global piece4 *)to)->lanes = COMBINED_LANES(((global piece4 *)to)->lanes, lanes.s0123, value);
  else
    combine_lanes(to, lanes, band.mask, value);
}

/* From registers to dst. Extents of 4 and 20 are common enough for narrow windows to have their own code. */
INLINE void transpose_plain(struct band band, const bool is_narrow, struct columns columns,
                            local const long *down, struct wide value, struct prefetcher *prefetcher) {
  const long lanes = popcount((uint)band.mask);
  for (int number = 0; number < columns.run_count; number++) {
    global const src_t *from = band.src + columns.runs[number].src;
    long left = columns.runs[number].length;
#pragma clang loop unroll(disable)
    for (; left >= 4; left -= 4, from += 4, down += 4) {
      if (left % BAND < 4)
        prefetch_share(prefetcher, BAND * lanes);
      const struct quad quad = read_4_columns(from, band.rows, is_narrow);
#pragma unroll
      for (int column = 0; column < 4; column++)
        write_window(band, is_narrow, down[column], quad.columns[column], value);
    }
    down += left;
    prefetch_share(prefetcher, columns.runs[number].length % BAND * lanes);
    if (left) {
      const struct quad quad = read_4_columns(from + left - 4, band.rows, is_narrow);
#pragma unroll
      for (int column = 1; column < 4; column++)
        if (column >= 4 - left)
          write_window(band, is_narrow, down[column - 4], quad.columns[column], value);
    }
  }
}

INLINE void transpose_plainly(struct windows windows, struct columns columns, const struct tile *tile,
                              global dst_t *dst, global const src_t *src, struct wide value,
                              const bool looks_ahead, struct prefetcher *prefetcher) {
  for (int number = 0; number < windows.count; number++) {
    const struct band band = band_at(windows, number, tile, dst, src, looks_ahead);
    if (band.mask == FOUR_LANES)
      transpose_plain(band, true, columns, tile->down.dst, value, prefetcher);
    else
      transpose_plain(band, false, columns, tile->down.dst, value, prefetcher);
  }
}

/* Apart from the prefetching, the loop has just enough registers. */
OUTLINE void transpose_near(struct windows windows, struct columns columns, const struct tile *tile,
                            global dst_t *dst, global const src_t *src, struct wide value) {
  transpose_plainly(windows, columns, tile, dst, src, value, false, 0);
}

OUTLINE void transpose_far(struct windows windows, struct columns columns, const struct tile *tile,
                           global dst_t *dst, global const src_t *src, struct wide value,
                           struct prefetcher *prefetcher) {
  transpose_plainly(windows, columns, tile, dst, src, value, true, prefetcher);
}

/* Through the stage, from which the entries down take their columns in any order. */
OUTLINE void transpose_staged(struct windows windows, struct columns columns, const struct tile *tile,
                              local src_t *stage, global dst_t *dst, global const src_t *src,
                              struct wide value, struct prefetcher *prefetcher) {
  const struct table down = tile->down;
  for (int number = 0; number < windows.count; number++) {
    const struct band band = band_at(windows, number, tile, dst, src, prefetcher != 0);
    const long half_of_lanes = popcount((uint)band.mask) / 2;
    stage_band(stage, BAND, src, band.rows, columns, prefetcher, half_of_lanes);
    for (int j = 0; j < down.count;) {
      const int end = prefetcher ? min(j + BAND, down.count) : down.count;
      prefetch_share(prefetcher, (end - j) * (half_of_lanes + 1));
#pragma clang loop unroll_count(2)
      for (; j < end; j++)
        write_window(band, false, down.dst[j], *(local const lanes_t *)(stage + columns.slots[j]), value);
    }
  }
}

INLINE void transpose_windows(struct windows windows, struct columns columns, const struct tile *tile,
                              local src_t *stage, global dst_t *dst, global const src_t *src,
                              struct wide value, struct prefetcher *prefetcher) {
  /* Rows that are whole pages apart evict one another, unless each line is read in one go. */
  local const struct window *first = windows.list;
  const bool rows_collide =
      (first->src[BAND - 1] - first->src[BAND - 2]) * SRC_SIZE % 4096 == 0 && first->mask == ALL_LANES;
  if (!columns.is_plain || rows_collide)
    transpose_staged(windows, columns, tile, stage, dst, src, value, prefetcher);
  else if (prefetcher)
    transpose_far(windows, columns, tile, dst, src, value, prefetcher);
  else
    transpose_near(windows, columns, tile, dst, src, value);
}

#endif
