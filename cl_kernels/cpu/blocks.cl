/* Tests a block of up to 64 elements, giving a bit for each. */
#ifndef CLINDEX_BLOCKS_CL
#define CLINDEX_BLOCKS_CL

#include "cpu/nest.cl"

#include "common/predicate.cl"

enum { BLOCK = 64 };

#ifdef HAS_HINTS
#define COUNT_BITS(bits) ((ulong)__builtin_popcountl(bits))
#define LOWEST_BIT(bits) ((ulong)__builtin_ctzl(bits))
#else
#define COUNT_BITS(bits) popcount(bits)
#define LOWEST_BIT(bits) popcount(((bits)-1) & ~(bits))
#endif

/* For a count from 1 to BLOCK. */
INLINE ulong low_bits(ulong count) {
  return ~0UL >> (BLOCK - count);
}

#if SRC_SIZE < 16
LOOSE_VECTOR(tested, SRC_TYPE, 16);

INLINE char16 compare_sixteen(struct predicate predicate, global const src_t *at, long stride) {
  ONE_BY_ONE global const src_t *each = at;
#define FOUR_FROM(first)                                                                                     \
  each[(first)*stride], each[((first) + 1) * stride], each[((first) + 2) * stride],                          \
      each[((first) + 3) * stride]
  const JOIN(SRC_TYPE, 16) bits =
      stride == 1    ? ((global const tested16 *)at)->lanes
      : stride == -1 ? ((global const tested16 *)(at - 15))->lanes.sfedcba9876543210
                     : (JOIN(SRC_TYPE, 16))(FOUR_FROM(0), FOUR_FROM(4), FOUR_FROM(8), FOUR_FROM(12));
  return __builtin_convertvector(IS_IN_RANGE(JOIN(SRC_TYPE, 16), predicate, bits), char16);
}
#else
LOOSE_VECTOR(tested, ulong, 16);

INLINE long8 compare_words(struct predicate predicate, ulong8 lows, ulong8 highs) {
  const ulong8 low = lows & predicate.keep.low;
  const ulong8 high = (highs & predicate.keep.high) - predicate.low.high + as_ulong8(low < predicate.low.low);
  return high == predicate.span.high ? low - predicate.low.low <= predicate.span.low
                                     : high < predicate.span.high;
}

INLINE int8 compare_eight(struct predicate predicate, global const src_t *at) {
  const ulong16 words = ((global const tested16 *)at)->lanes;
  return __builtin_convertvector(compare_words(predicate, words.even, words.odd), int8);
}

/* The stride must be 1. */
INLINE char16 compare_sixteen(struct predicate predicate, global const src_t *at, long stride) {
  return __builtin_convertvector((int16)(compare_eight(predicate, at), compare_eight(predicate, at + 8)),
                                 char16);
}
#endif

INLINE ulong test_sixteen(struct predicate predicate, global const src_t *at, long stride) {
#if defined(HAS_HINTS) && defined(__SSE2__)
  return (uint)__builtin_ia32_pmovmskb128(compare_sixteen(predicate, at, stride));
#else
  /* The product gathers the lowest bit of each byte in the highest byte. */
  const ulong2 eights =
      (as_ulong2(compare_sixteen(predicate, at, stride)) & 0x0101010101010101UL) * 0x0102040810204080UL >> 56;
  return eights.x | eights.y << 8;
#endif
}

/* The language's own vectors of bytes fill only half a register. */
INLINE ulong test_thirty_two(struct predicate predicate, global const src_t *at) {
#if SRC_SIZE == 1 && defined(HAS_HINTS) && defined(__AVX2__)
  typedef uchar bytes_t __attribute__((ext_vector_type(32), aligned(1)));
  return (uint)__builtin_ia32_pmovmskb256(IS_IN_RANGE(bytes_t, predicate, *(global const bytes_t *)at));
#else
  return test_sixteen(predicate, at, 1) | test_sixteen(predicate, at + 16, 1) << 16;
#endif
}

INLINE ulong test_block(struct predicate predicate, global const src_t *at, long stride, ulong count) {
  ulong bits = 0;
  ulong done = 0;
  if (stride == 0)
    return passes(predicate, *at) ? low_bits(count) : 0;
  if (stride == 1 && count == BLOCK) {
#pragma unroll
    for (int line = 0; line < SRC_SIZE; line++)
      PREFETCH_SOON((size_t)at + AHEAD_BYTES / 2 + (size_t)line * LINE_BYTES);
    bits = test_thirty_two(predicate, at) | test_thirty_two(predicate, at + 32) << 32;
    return predicate.is_inverted ? ~bits : bits;
  }
#pragma clang loop unroll(disable)
  for (; (stride == 1 || SRC_SIZE < 16) && count >= 16 && done < count; done += 16) {
    done = done + 16 <= count ? done : count - 16;
    bits |= test_sixteen(predicate, at + (long)done * stride, stride) << done;
  }
#pragma clang loop vectorize(disable) unroll(disable)
  for (; done < count; done++)
    bits |= (ulong)is_in_range(predicate, at[(long)done * stride]) << done;
  return predicate.is_inverted ? bits ^ low_bits(count) : bits;
}

/* Runs `statement` with `run`, the `done` elements of it, and the `length` and `bits` of the next block. */
#define FOR_EACH_BLOCK(nest, tested, range, statement)                                                       \
  {                                                                                                          \
    const struct predicate predicate = (nest)->as.scan.predicate;                                            \
    const long stride = (nest)->axes[0].index;                                                               \
    FOR_EACH_STRETCH(run, nest, range)                                                                       \
    for (ulong done = 0; done < run.count; done += BLOCK) {                                                  \
      const ulong length = run.count - done < BLOCK ? run.count - done : BLOCK;                              \
      const ulong bits = test_block(predicate, (tested) + (run.at.index + done * stride), stride, length);   \
      statement;                                                                                             \
    }                                                                                                        \
  }

#endif
