/* The commonest points need no queue: a long run of a dense index of 32 or 64 bits, all into one row. */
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
                          long step, ulong bound, ulong stride, struct wide value, const int size,
                          const bool scatters, bool prefetches) {
  ulong done = 0;
#pragma clang loop vectorize(disable) unroll(disable)
  for (; done + BATCH <= count; done += BATCH) {
    ulong values[BATCH];
    src_t terms[BATCH];
    FOR_BATCH {
      values[k] = plain_value(index, done + k, size);
      if (values[k] >= bound)
        return done;
      values[k] *= stride;
      if (prefetches)
        PREFETCH((scatters ? (size_t)dst : (size_t)src) +
                 plain_value(index, done + k + POINTS_AHEAD, size) * stride * DST_SIZE);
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
    const long named = (long)(plain_value(index, done, size) * stride);
    global dst_t *to = dst + (scatters ? named : linear);
    *to = COMBINED(*to, src[scatters ? linear : named], value);
  }
  return done;
}

/* Each loop is compiled apart, since it needs nearly all of the registers. */
#define DEFINE_LOOP(name, size, scatters, stride, prefetches)                                                \
  OUTLINE ulong name(global dst_t *dst, global const src_t *src, global const uchar *index, ulong count,     \
                     const struct nest *nest, bool looks_ahead) {                                            \
    const struct index_source *about = &nest->as.lookup.index;                                               \
    return move_batches(dst, src, index, count, (scatters) ? nest->axes[0].src : nest->axes[0].dst,          \
                        (ulong)about->bound, stride, nest->as.lookup.value, size, scatters, prefetches);     \
  }

/* A stride that is known to be 1 saves a fifth of the time. */
#define DEFINE_LOOPS(name, size, scatters)                                                                   \
  DEFINE_LOOP(name##_near, size, scatters, 1, false)                                                         \
  DEFINE_LOOP(name##_far, size, scatters, 1, true)                                                           \
  DEFINE_LOOP(name##_strided, size, scatters, (ulong)about->stride, looks_ahead)
#define CALL_LOOP(name)                                                                                      \
  (about->stride != 1 ? name##_strided(dst, src, index, count, nest, prefetches)                             \
   : prefetches       ? name##_far(dst, src, index, count, nest, true)                                       \
                      : name##_near(dst, src, index, count, nest, false))

DEFINE_LOOPS(gather_by_ints, 4, false)
DEFINE_LOOPS(gather_by_longs, 8, false)
DEFINE_LOOPS(scatter_by_ints, 4, true)
DEFINE_LOOPS(scatter_by_longs, 8, true)

/* Returns how many it moved, which is fewer if a value is negative or too large. With `prefetches`, it also
 * leaves the last POINTS_AHEAD for another call. */
INLINE ulong move_plain(const struct nest *nest, global dst_t *dst, global const src_t *src,
                        global const uchar *index, ulong count, bool prefetches) {
  const struct index_source *about = &nest->as.lookup.index;
  prefetches &= count >= POINTS_AHEAD + BATCH;
  count -= prefetches ? POINTS_AHEAD : 0;
  if (COMBINE != COMBINE_ASSIGN || about->scatters)
    return about->size == 8 ? CALL_LOOP(scatter_by_longs) : CALL_LOOP(scatter_by_ints);
  return about->size == 8 ? CALL_LOOP(gather_by_longs) : CALL_LOOP(gather_by_ints);
}

#endif
