/* Combines a dense run that is not in the cache into dst. The source is in the address space SOURCE.
 */
#ifndef CLINDEX_WRITE_FAR_CL
#define CLINDEX_WRITE_FAR_CL

#include "cpu/prefetch.cl"
#include "cpu/write_dense.cl"

/* Where a run that is still to come begins. */
struct ahead {
  size_t dst, src;
};

#define READS_GLOBAL_SOURCE (COMBINE != COMBINE_FILL && !IS_STAGED)

/* The steps are aligned in dst, as streaming needs. It prefetches
 * its own lines and then those of `next`, and the two ends of `later`. */
INLINE void write_far(global dst_t *dst, SOURCE const src_t *src, long count, struct ahead next,
                      struct ahead later, bool streams, struct wide value, struct prefetcher *prefetcher) {
  const size_t alignment = DST_SIZE < 8 ? LINE_BYTES : 2 * LINE_BYTES;
  const long head = min(count, (long)((0 - (size_t)dst) % alignment / DST_SIZE));
  const long tail = head + (count - head) / STEP * STEP;
  const long lead = min(count, (long)(AHEAD_BYTES / SRC_SIZE));
  if (READS_GLOBAL_SOURCE) {
    PREFETCH(next.src);
    PREFETCH(next.src + lead * SRC_SIZE - 1);
  }
  /* Partly written lines cannot be streamed, and would hold up the stores behind them. */
  if (!streams || later.dst % alignment)
    PREFETCH(later.dst);
  if (!streams || (later.dst + count * DST_SIZE) % alignment)
    PREFETCH(later.dst + count * DST_SIZE - 1);
  write_dense(dst, src, head, value);
  for (long at = head; at < tail; at += STEP) {
    const long wanted = at + lead;
    const size_t dst_base = wanted < count ? (size_t)dst : next.dst - count * DST_SIZE;
    const size_t src_base = wanted < count ? (size_t)src : next.src - count * SRC_SIZE;
    if (READS_GLOBAL_SOURCE)
      for (int byte = 0; byte < STEP * SRC_SIZE; byte += LINE_BYTES)
        PREFETCH(src_base + wanted * SRC_SIZE + byte);
    if (!streams)
      for (int byte = 0; byte < STEP * DST_SIZE; byte += LINE_BYTES)
        PREFETCH(dst_base + wanted * DST_SIZE + byte);
    if (IS_STAGED && (at - head) % (4L * STEP) == 0)
      prefetch_share(prefetcher, min(tail - at, 4L * STEP));
    write_step(dst + at, src + at, streams, value);
  }
  if (IS_STAGED)
    prefetch_share(prefetcher, count - (tail - head));
  write_dense(dst + tail, src + tail, count - tail, value);
}

#endif
