/* Combines a run that has gaps, or is reversed or constant, into dst. The source is in the address space
 * SOURCE. */
#ifndef CLINDEX_WRITE_STRIDED_CL
#define CLINDEX_WRITE_STRIDED_CL

#include "common/combine.cl"
#include "cpu/hints.cl"

/* A stride that is a constant lets the compiler use vectors. */
INLINE void write_from_stride(global dst_t *RESTRICT dst, SOURCE const src_t *RESTRICT src, long count,
                              const long src_stride, struct wide value) {
#pragma clang loop interleave_count(1) unroll(disable)
  for (long at = 0; at < count; at++)
    dst[at] = COMBINED(dst[at], src[at * src_stride], value);
}

/* Through memory, each step of a repeated sum would take several times as long. */
INLINE void write_into_one(global dst_t *dst, SOURCE const src_t *src, long count, struct wide value) {
  dst_t sum = *dst;
#pragma clang loop vectorize(disable) unroll(disable)
  for (long at = 0; at < count; at++)
    sum = COMBINED(sum, src[at], value);
  *dst = sum;
}

/* With other strides its vectors would only be slower. */
#define FOR_EACH_IN_FOURS(at, count, statement)                                                              \
  {                                                                                                          \
    long four = 0;                                                                                           \
    _Pragma("clang loop vectorize(disable) unroll(disable)") for (; four + 4 <= (count); four += 4)          \
        _Pragma("unroll") for (long at = four; at < four + 4; at++) statement;                               \
    _Pragma("clang loop vectorize(disable) unroll(disable)") for (long at = four; at < (count); at++)        \
        statement;                                                                                           \
  }

/* Whether an element takes many instructions: a half, a float that saturates, or the order of floats. */
#if SRC_SIZE < 16 && DST_SIZE < 16 && (REDUCES || !SAME_DTYPE) &&                                            \
    (SRC_IS_HALF || (DST_SIZE == 2 && DST_KIND >= KIND_FLOAT) ||                                             \
     (SRC_KIND == KIND_FLOAT && (DST_KIND < KIND_FLOAT || COMBINE >= COMBINE_MIN)))

/* That costs far less in a vector, so a block of elements is put side by side for it. */
OUTLINE void write_strided(global dst_t *dst, SOURCE const src_t *src, long count, long dst_stride,
                           long src_stride, struct wide value) {
  enum { BLOCK = 256 };
  src_t terms[BLOCK];
  dst_t results[BLOCK];
  for (long left = count; left > 0; left -= BLOCK, dst += BLOCK * dst_stride, src += BLOCK * src_stride) {
    const long length = left < BLOCK ? left : BLOCK;
    if (src_stride == 1)
      for (long at = 0; at < length; at++)
        terms[at] = src[at];
    else
      FOR_EACH_IN_FOURS(at, length, terms[at] = ((ONE_BY_ONE SOURCE const src_t *)src)[at * src_stride])
    if (REDUCES)
      FOR_EACH_IN_FOURS(at, length, results[at] = ((ONE_BY_ONE global dst_t *)dst)[at * dst_stride])
#pragma clang loop vectorize_width(16) interleave_count(1) unroll(disable)
    for (long at = 0; at < length; at++)
      results[at] = COMBINED(results[at], terms[at], value);
    if (dst_stride == 1)
      for (long at = 0; at < length; at++)
        dst[at] = results[at];
    else
      FOR_EACH_IN_FOURS(at, length, dst[at * dst_stride] = results[at])
  }
}

#else

INLINE void write_strided(global dst_t *dst, SOURCE const src_t *src, long count, long dst_stride,
                          long src_stride, struct wide value) {
  FOR_EACH_IN_FOURS(at, count,
                    dst[at * dst_stride] = COMBINED(dst[at * dst_stride], src[at * src_stride], value))
}

#endif

#endif
