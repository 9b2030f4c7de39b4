/* Stages a band, which is 16 entries across, for every entry down. The entries down are its columns in src,
 * and become rows of the stage. */
#ifndef CLINDEX_COLUMNS_CL
#define CLINDEX_COLUMNS_CL

#include "cpu/prefetch.cl"
#include "cpu/transpose.cl"

struct columns {
  local struct run *runs; /* their dst is in the stage */
  int run_count;
  local long *slots; /* where each entry down is in the stage */
  long cost;         /* of a band, in cycles or so */
  bool is_plain;     /* the runs are the entries in order, and none is shorter than 4 */
};

INLINE long run_cost(long length) {
  return SRC_SIZE < 16 && length >= 4 ? (length + 3) / 4 * 12 : length * 28;
}

/* Where an index picks among neighbouring columns, it may be cheaper to stage them all. */
OUTLINE struct columns find_columns(const struct cursor *cursor, struct table down) {
  const long pitch = cursor->walk->pitch;
  struct columns columns = {(local struct run *)(cursor->memory + cursor->at.column_runs), 0,
                            cursor->memory + cursor->at.slots, 0, true};
  down.dst = columns.slots;
  for (long j = 0, slot = 0; j < down.count; j++, slot += pitch)
    columns.slots[j] = slot;
  columns.run_count = find_runs(down, 1, pitch, 1, 0, columns.runs);
  for (int number = 0; number < columns.run_count; number++) {
    columns.cost += run_cost(columns.runs[number].length);
    columns.is_plain &= columns.runs[number].length >= 4;
  }
  if (columns.run_count == 1)
    return columns;
  const struct bounds bounds = find_bounds(down.src, down.count);
  const struct run all = {0, bounds.low, bounds.high - bounds.low + 1};
  if (all.length <= cursor->walk->stage_rows && run_cost(all.length) < columns.cost) {
    for (int j = 0; j < down.count; j++)
      columns.slots[j] = (down.src[j] - bounds.low) * pitch;
    columns.runs[0] = all;
    columns.run_count = 1;
    columns.is_plain = false;
    columns.cost = run_cost(all.length);
  }
  return columns;
}

/* Writes 16 elements to each row of the stage, from the first row to the last. `weight` is what the
 * prefetcher is told for each column. */
INLINE void stage_band(local src_t *stage, long pitch, global const src_t *src, local const long *rows,
                       struct columns columns, struct prefetcher *prefetcher, long weight) {
  for (int number = 0; number < columns.run_count; number++) {
    const struct run run = columns.runs[number];
    local src_t *to = stage + run.dst;
    global const src_t *from = src + run.src;
    long at = 0;
#if SRC_SIZE < 16
    for (; at + 16 <= run.length; at += 16) {
      prefetch_share(prefetcher, 16 * weight);
      stage_16_columns(to + at * pitch, pitch, from + at, rows);
    }
#endif
    prefetch_share(prefetcher, (run.length - at) * weight);
#if SRC_SIZE < 16
    while (run.length >= 4 && at < run.length) {
      at = min(at, run.length - 4);
      stage_4_columns(to + at * pitch, pitch, from + at, rows);
      at += 4;
    }
#endif
#pragma clang loop vectorize(disable) unroll(disable)
    for (; at < run.length; at++)
      stage_1_column(to + at * pitch, from + at, rows);
  }
}

#endif
