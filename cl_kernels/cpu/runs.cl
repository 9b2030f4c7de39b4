/* Finds what is contiguous in a table of offsets. */
#ifndef CLINDEX_RUNS_CL
#define CLINDEX_RUNS_CL

#include "cpu/chunk.cl"

/* Elements that are evenly spaced on both sides. */
struct run {
  long dst, src, length;
};

enum { SAMPLE_ENTRIES = 48 };

/* Joins a table's rows, of `row` elements each, wherever one continues the last. Gives up, returning 0, as
 * soon as a fair sample of runs has fewer than `least` entries on average. */
OUTLINE int find_runs(struct table table, long row, long dst_stride, long src_stride, int least,
                      local struct run *runs) {
  struct run run = {table.dst[0], table.src[0], row};
  int count = 0;
  for (int entry = 1; entry < table.count; entry++) {
    const struct run next = {table.dst[entry], table.src[entry], row};
    if (next.dst == run.dst + run.length * dst_stride && next.src == run.src + run.length * src_stride) {
      run.length += row;
    } else {
      if ((count + 1) * least > min(entry + SAMPLE_ENTRIES, table.count))
        return 0;
      runs[count++] = run;
      run = next;
    }
  }
  runs[count] = run;
  return count + 1;
}

/* Of a table with at least one entry. */
struct bounds {
  long low, high;
};

OUTLINE struct bounds find_bounds(local const long *offsets, int count) {
  struct bounds bounds = {offsets[0], offsets[0]};
  for (int entry = 1; entry < count; entry++) {
    bounds.low = offsets[entry] < bounds.low ? offsets[entry] : bounds.low;
    bounds.high = offsets[entry] > bounds.high ? offsets[entry] : bounds.high;
  }
  return bounds;
}

#endif
