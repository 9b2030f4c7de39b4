/* Combines a tile into dst one element at a time, in the order of its tables. */
#ifndef CLINDEX_ELEMENTS_CL
#define CLINDEX_ELEMENTS_CL

#include "common/combine.cl"
#include "cpu/prefetch.cl"

/* Several rows at once share the loads from the table, and keep apart the steps of a repeated sum. */
enum { ROWS_AT_ONCE = 4 };

/* The loop has a fixed length, so that it is unrolled before `rows` is known. */
#define FOR_EACH_ROW(rows) _Pragma("unroll") for (int row = 0; row < ROWS_AT_ONCE; row++) if (row < (rows))

/* Entries across between two calls of the prefetcher. */
enum { STRETCH = 32 };

INLINE void write_element_rows(struct table across, struct table down, int first, const int rows,
                               global dst_t *dst, SOURCE const src_t *src, struct wide value,
                               struct prefetcher *prefetcher) {
  global dst_t *dst_rows[ROWS_AT_ONCE];
  SOURCE const src_t *src_rows[ROWS_AT_ONCE];
  FOR_EACH_ROW(rows) {
    dst_rows[row] = dst + down.dst[first + row];
    src_rows[row] = src + down.src[first + row];
  }
  for (int i = 0; i < across.count;) {
    const int end = prefetcher ? min(i + STRETCH, across.count) : across.count;
    prefetch_share(prefetcher, (long)(end - i) * rows);
#pragma clang loop vectorize(disable) unroll(disable)
    for (; i < end; i++) {
      const long to = across.dst[i];
      const long from = across.src[i];
      FOR_EACH_ROW(rows)
      dst_rows[row][to] = COMBINED(dst_rows[row][to], src_rows[row][from], value);
    }
  }
}

OUTLINE void write_elements(struct table across, struct table down, global dst_t *dst,
                            SOURCE const src_t *src, struct wide value, struct prefetcher *prefetcher) {
  int j = 0;
  for (; j + ROWS_AT_ONCE <= down.count; j += ROWS_AT_ONCE)
    write_element_rows(across, down, j, ROWS_AT_ONCE, dst, src, value, prefetcher);
  if (j + 2 <= down.count) {
    write_element_rows(across, down, j, 2, dst, src, value, prefetcher);
    j += 2;
  }
  if (j < down.count)
    write_element_rows(across, down, j, 1, dst, src, value, prefetcher);
}

#endif
