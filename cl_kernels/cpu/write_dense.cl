/* Combines a dense run of elements into dst. The source is in the address space SOURCE. */
#ifndef CLINDEX_WRITE_DENSE_CL
#define CLINDEX_WRITE_DENSE_CL

#include "common/combine.cl"
#include "cpu/halves.cl"

#if SAME_DTYPE &&                                                                                            \
    (!REDUCES || (DST_SIZE < 16 && DST_KIND != KIND_BOOL && COMBINE >= COMBINE_MIN) ||                       \
     (DST_SIZE < 16 && COMBINE <= COMBINE_PRODUCT && (DST_KIND == KIND_UNSIGNED || DST_KIND == KIND_FLOAT)))

/* Moves, fills, extremes and plain arithmetic work on vectors of lanes. A 16-byte element is two lanes, and
 * small ones that are only moved share a lane, so that a vector fills a cache line. */
#if DST_SIZE == 16
#define LANE ulong
#elif DST_SIZE < 4 && !REDUCES
#define LANE uint
#else
#define LANE DST_TYPE
#endif
typedef LANE lane_t;
LOOSE_VECTORS(loose, LANE);
#define ELEMENTS(lanes) ((long)((lanes) * sizeof(lane_t) / DST_SIZE))
enum { STEP = DST_SIZE < 4 ? LINE_BYTES / DST_SIZE : ELEMENTS(16) };

#define LOAD(space, width, address) (((space const loose##width *)(address))->lanes)
#define STORE(width, address, vector) (((global loose##width *)(address))->lanes = (vector))

#if CALCULATES
#define VECTOR_AT(width, at)                                                                                 \
  NEXT_SUM(LOAD(global, width, dst + (at)), dst_bits(value), LOAD(SOURCE, width, src + (at)), TIMES, PLUS)
#elif REDUCES
#define VECTOR_AT(width, at)                                                                                 \
  EXTREME(JOIN(LANE, width), LOAD(global, width, dst + (at)), LOAD(SOURCE, width, src + (at)))
#elif COMBINE == COMBINE_ASSIGN
#define VECTOR_AT(width, at) LOAD(SOURCE, width, src + (at))
#else
#define REPEAT_2(a, b) a, b
#define REPEAT_4(a, b) a, b, a, b
#define REPEAT_8(a, b) REPEAT_4(a, b), REPEAT_4(a, b)
#define REPEAT_16(a, b) REPEAT_8(a, b), REPEAT_8(a, b)

INLINE lane_t low_lane(struct wide value) {
  return DST_SIZE == 1   ? (uchar)value.low * 0x01010101U
         : DST_SIZE == 2 ? (ushort)value.low * 0x00010001U
                         : (lane_t)value.low;
}

#define VECTOR_AT(width, at)                                                                                 \
  (JOIN(LANE, width))(REPEAT_##width(low_lane(value), DST_SIZE == 16 ? (lane_t)value.high : low_lane(value)))
#endif

/* The last vector overlaps the one before it. It is worked out first, so that no sum is taken twice. */
#define WRITE_VECTORS(width, loop)                                                                           \
  {                                                                                                          \
    const long last = count - ELEMENTS(width);                                                               \
    const JOIN(LANE, width) tail = VECTOR_AT(width, last);                                                   \
    long at = 0;                                                                                             \
    loop(at < last) {                                                                                        \
      STORE(width, dst + at, VECTOR_AT(width, at));                                                          \
      at += ELEMENTS(width);                                                                                 \
    }                                                                                                        \
    STORE(width, dst + last, tail);                                                                          \
  }

/* A store astride two cache lines costs double, so a long run has a first vector that overlaps the second. */
INLINE void write_aligned(global dst_t *dst, SOURCE const src_t *src, long count, struct wide value) {
#if defined(HAS_HINTS) && COMBINE == COMBINE_ASSIGN
  /* The C library knows which processors can write whole lines without first reading them. */
  enum { SHORTEST_CALL_BYTES = 4096 };
  if (count >= SHORTEST_CALL_BYTES / DST_SIZE) {
    __builtin_memcpy((void *)(size_t)dst, (const void *)(size_t)src, (size_t)count * DST_SIZE);
    return;
  }
#endif
  const long last = count - ELEMENTS(16);
  const JOIN(LANE, 16) head = VECTOR_AT(16, 0);
  const JOIN(LANE, 16) tail = VECTOR_AT(16, last);
#pragma clang loop unroll(disable)
  for (long at = (long)((0 - (size_t)dst) % sizeof head / DST_SIZE); at < last; at += ELEMENTS(16))
    STORE(16, dst + at, VECTOR_AT(16, at));
  STORE(16, dst, head);
  STORE(16, dst + last, tail);
}

INLINE void write_dense(global dst_t *dst, SOURCE const src_t *src, long count, struct wide value) {
  if (count >= ELEMENTS(8)) {
    if (count >= ELEMENTS(8 * 16))
      write_aligned(dst, src, count, value);
    else if (count >= ELEMENTS(16))
      WRITE_VECTORS(16, _Pragma("clang loop unroll(disable)") while)
    else
      WRITE_VECTORS(8, if)
  } else if (count >= ELEMENTS(4)) {
    WRITE_VECTORS(4, if)
  } else if (count >= ELEMENTS(2)) {
    WRITE_VECTORS(2, if)
  } else {
#pragma unroll
    for (long at = 0; at < ELEMENTS(2) - 1; at++)
      if (at < count)
        dst[at] = COMBINED(dst[at], src[at], value);
  }
}

/* STEP elements, which are whole cache lines of dst. */
INLINE void write_step(global dst_t *dst, SOURCE const src_t *src, bool streams, struct wide value) {
#pragma unroll
  for (int at = 0; at < STEP; at += ELEMENTS(16)) {
    if (!REDUCES && streams)
      STREAM(VECTOR_AT(16, at), (global JOIN(LANE, 16) *)(dst + at));
    else
      STORE(16, dst + at, VECTOR_AT(16, at));
  }
}

#else

enum { STEP = 64, WIDTH = 16 };

/* For a multiple of WIDTH. Most conversions and reductions are left to the compiler's vectoriser. */
INLINE void write_vectors(global dst_t *RESTRICT dst, SOURCE const src_t *RESTRICT src, long count,
                          struct wide value) {
#if SRC_KIND == KIND_FLOAT && SRC_SIZE == 2 && DST_KIND == KIND_FLOAT && DST_SIZE == 4 &&                    \
    COMBINE == COMBINE_ASSIGN
  for (long at = 0; at < count; at += 16)
    ((global floats16 *)(dst + at))->lanes = widen_f16s(((SOURCE const halves16 *)(src + at))->lanes);
#elif SRC_KIND == KIND_FLOAT && SRC_SIZE == 4 && DST_KIND == KIND_FLOAT && DST_SIZE == 2
  for (long at = 0; at < count; at += 16)
    ((global halves16 *)(dst + at))->lanes = narrow_f16s(((SOURCE const floats16 *)(src + at))->lanes);
#else
#pragma clang loop vectorize_width(WIDTH) interleave_count(1) unroll(disable)
  for (long at = 0; at < count; at++)
    dst[at] = COMBINED(dst[at], src[at], value);
#endif
}

/* A conversion can take an element twice, so there the last vector overlaps the one before it. */
OUTLINE void write_dense(global dst_t *dst, SOURCE const src_t *src, long count, struct wide value) {
  long at = 0;
#pragma clang loop unroll(disable)
  while (SRC_SIZE < 16 && DST_SIZE < 16 && count - at >= WIDTH) {
    const long whole = (count - at) & -WIDTH;
    write_vectors(dst + at, src + at, whole, value);
    at += whole;
    at = !REDUCES && at < count ? count - WIDTH : at;
  }
#pragma clang loop unroll(disable) vectorize(disable)
  for (; at < count; at++)
    dst[at] = COMBINED(dst[at], src[at], value);
}

/* With hints, all address spaces are one. */
INLINE void write_step(global dst_t *dst, SOURCE const src_t *src, bool streams, struct wide value) {
#if defined(HAS_HINTS) && !REDUCES
  if (streams) {
    union {
      dst_t each[STEP];
      uint16 lines[STEP * DST_SIZE / LINE_BYTES];
    } results;
    write_dense((global dst_t *)(size_t)results.each, src, STEP, value);
#pragma unroll
    for (int line = 0; line < STEP * DST_SIZE / LINE_BYTES; line++)
      STREAM(results.lines[line], (global uint16 *)dst + line);
    return;
  }
#endif
  write_dense(dst, src, STEP, value);
}

#endif

#endif
