/* The commonest points need no queue: a long run of a dense index of 32 or 64 bits, into a dense axis. */
#ifndef CLINDEX_PLAIN_POINTS_CL
#define CLINDEX_PLAIN_POINTS_CL

#include "common/combine.cl"
#include "common/index.cl"
#include "common/nest.h"
#include "cpu/hints.cl"

/* Some processors hold a load back until the address of every earlier store is known, so a batch is read
 * before any of it is written. */
enum { BATCH = 4 };
#define FOR_BATCH _Pragma("unroll") for (int k = 0; k < BATCH; k++)

/* A negative value is then too large. */
INLINE ulong plain_value(global const uchar *index, ulong at, const int size) {
  return size == 8 ? ((global const ulong *)index)[at] : ((global const uint *)index)[at];
}

INLINE ulong move_batches(global dst_t *dst, global const src_t *src, global const uchar *index, ulong count,
                          long step, ulong bound, struct wide value, const int size, const bool scatters,
                          const bool prefetches) {
  ulong done = 0;
#pragma clang loop vectorize(disable) unroll(disable)
  for (; done + BATCH <= count; done += BATCH) {
    ulong values[BATCH];
    src_t terms[BATCH];
    FOR_BATCH {
      values[k] = plain_value(index, done + k, size);
      if (values[k] >= bound)
        return done;
      if (prefetches)
        PREFETCH((scatters ? (size_t)dst : (size_t)src) +
                 plain_value(index, done + k + POINTS_AHEAD, size) * DST_SIZE);
      if (COMBINE != COMBINE_FILL)
        terms[k] = src[scatters ? k * step : (long)values[k]];
    }
    FOR_BATCH {
      global dst_t *to = dst + (scatters ? (long)values[k] : k * step);
      *to = COMBINED(*to, terms[k], value);
    }
    dst += scatters ? 0 : BATCH * step;
    src += scatters ? BATCH * step : 0;
  }
#pragma clang loop vectorize(disable) unroll(disable)
  for (long linear = 0; done < count && plain_value(index, done, size) < bound; done++, linear += step) {
    const long named = (long)plain_value(index, done, size);
    global dst_t *to = dst + (scatters ? named : linear);
    *to = COMBINED(*to, src[scatters ? linear : named], value);
  }
  return done;
}

/* Returns how many it moved, which is fewer if a value is negative or too large. With `prefetches`, it also
 * leaves the last POINTS_AHEAD for another call. */
OUTLINE ulong move_plain(const struct nest *nest, global dst_t *dst, global const src_t *src,
                         global const uchar *index, ulong count, bool prefetches) {
  const struct lookup *lookup = &nest->as.lookup;
  const bool scatters = COMBINE != COMBINE_ASSIGN || lookup->index.scatters;
  prefetches &= count >= POINTS_AHEAD + BATCH;
  count -= prefetches ? POINTS_AHEAD : 0;
#define MOVE_BATCHES(size, scatters, prefetches)                                                             \
  move_batches(dst, src, index, count, (scatters) ? nest->axes[0].src : nest->axes[0].dst,                   \
               (ulong)lookup->index.bound, lookup->value, size, scatters, prefetches)
#define MOVE_SIZED(scatters, prefetches)                                                                     \
  (lookup->index.size == 8 ? MOVE_BATCHES(8, scatters, prefetches) : MOVE_BATCHES(4, scatters, prefetches))
  if (scatters)
    return prefetches ? MOVE_SIZED(true, true) : MOVE_SIZED(true, false);
  return prefetches ? MOVE_SIZED(false, true) : MOVE_SIZED(false, false);
}

#endif
