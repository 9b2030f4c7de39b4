/* Finds what is contiguous in a table of offsets: runs to move as vectors, and spans to prefetch. */
#ifndef CLINDEX_RUNS_CL
#define CLINDEX_RUNS_CL

#include "cpu/chunk.cl"
#include "cpu/hints.cl"

/* Elements that are evenly spaced on both sides. */
struct run {
  long dst, src, length;
};

/* Joins a table's rows, of `row` elements each, wherever one continues the last. Gives up, returning 0, if
 * there are more than `most` runs. */
static int find_runs(struct table table, long row, long dst_stride, long src_stride, int most, local struct run *runs) {
  struct run run = {table.dst[0], table.src[0], row};
  int count = 0;
  for (int entry = 1; entry < table.count; entry++) {
    const struct run next = {table.dst[entry], table.src[entry], row};
    if (next.dst == run.dst + run.length * dst_stride && next.src == run.src + run.length * src_stride) {
      run.length += row;
    } else {
      if (count + 1 >= most)
        return 0;
      runs[count++] = run;
      run = next;
    }
  }
  runs[count] = run;
  return count + 1;
}

/* The first and the last byte. */
struct span {
  long first, last;
};

struct spans {
  local struct span *list;
  int count;
};

/* Covers the cache lines that rows of `row` contiguous elements touch at these offsets. */
static struct spans find_spans(local const long *offsets, int count, long row, long size, local struct span *list) {
  long low = offsets[0];
  long high = low;
  for (int entry = 1; entry < count; entry++) {
    low = offsets[entry] < low ? offsets[entry] : low;
    high = offsets[entry] > high ? offsets[entry] : high;
  }
  struct spans spans = {list, 0};
  struct span span = {low * size, (high + row) * size - 1};
  /* In whatever order they come, entries this dense leave few lines out. */
  if (span.last - span.first >= count * (row * size + LINE_BYTES / 4)) {
    span.first = offsets[0] * size;
    span.last = span.first + row * size - 1;
    for (int entry = 1; entry < count; entry++) {
      const struct span next = {offsets[entry] * size, (offsets[entry] + row) * size - 1};
      if (next.first <= span.last + LINE_BYTES && next.last >= span.first - LINE_BYTES) {
        span.first = min(span.first, next.first);
        span.last = max(span.last, next.last);
      } else {
        list[spans.count++] = span;
        span = next;
      }
    }
  }
  list[spans.count++] = span;
  return spans;
}

INLINE void prefetch_bytes(size_t first, size_t last) {
#pragma clang loop unroll(disable)
  for (size_t line = first & ~(size_t)(LINE_BYTES - 1); line <= last; line += LINE_BYTES)
    PREFETCH(line);
}

INLINE void prefetch_spans(size_t base, struct spans spans) {
  for (int span = 0; span < spans.count; span++)
    prefetch_bytes(base + spans.list[span].first, base + spans.list[span].last);
}

#endif
