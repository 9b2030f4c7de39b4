/* Places the dense part of a block by vectors. Each call takes the bits that it has done out of `bits`. */
#ifndef CLINDEX_COMPRESS_CL
#define CLINDEX_COMPRESS_CL

#include "cpu/blocks.cl"

/* With fewer bits in a block, going from one to the next is quicker. */
enum { FEWEST_BY_VECTORS = 10 };

#if PLACING == PLACING_FILL && defined(HAS_HINTS) && DST_SIZE < 16

LOOSE_VECTOR(filled, DST_TYPE, 16);
typedef JOIN(JOIN(SIGNED_, DST_SIZE), 16) choices_t;

/* It stores the other elements again as they were. */
INLINE void place_by_vectors(global dst_t *dst, global const dst_t *src, ulong *bits, struct wide value) {
  const ushort16 lanes = (ushort16)1 << (ushort16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
#pragma unroll
  for (int first = 0; first < BLOCK; first += 16) {
    global filled16 *at = (global filled16 *)(dst + first);
    const choices_t chosen =
        __builtin_convertvector(((ushort16)(ushort)(*bits >> first) & lanes) == lanes, choices_t);
    at->lanes = chosen ? (JOIN(DST_TYPE, 16))dst_bits(value) : at->lanes;
  }
  *bits = 0;
}

/* The first two generations of Zen take a cycle or more for each bit that they deposit. */
#elif PLACING != PLACING_FILL && PLACING != PLACING_NONZERO && (DST_SIZE == 4 || DST_SIZE == 8) &&           \
    defined(HAS_HINTS) && defined(__AVX2__) && defined(__BMI2__) && !defined(__znver1__) &&                  \
    !defined(__znver2__)

LOOSE_VECTOR(words, int, 8);
enum { IN_VECTOR = 32 / DST_SIZE };
#define WORD_NUMBERS 0x76543210U

/* A vector of eight hexadecimal digits, each at the bottom of its lane. */
INLINE int8 spread_digits(uint digits) {
  return as_int8((uint8)digits >> (uint8)(0, 4, 8, 12, 16, 20, 24, 28));
}

/* It stops where a whole vector would reach past this block's share of the list. */
INLINE void place_by_vectors(global dst_t *dst, global const dst_t *src, ulong *bits, struct wide value) {
  ulong left = *bits;
  ulong first = 0;
  for (ulong listed = 0, count = COUNT_BITS(left); listed + IN_VECTOR <= count;
       first += IN_VECTOR, left >>= IN_VECTOR) {
    const uint own = (uint)left % (1 << IN_VECTOR);
    const uint digits = DST_SIZE == 4 ? __builtin_ia32_pdep_si(own, 0x11111111) * 0xf
                                      : __builtin_ia32_pdep_si(own, 0x01010101) * 0xff;
#if PLACING == PLACING_SCATTER
    global words8 *to = (global words8 *)(dst + first);
    const int8 spread =
        __builtin_ia32_permvarsi256(((global const words8 *)(src + listed))->lanes,
                                    spread_digits(__builtin_ia32_pdep_si(WORD_NUMBERS, digits)));
    to->lanes = spread_digits(digits) << 31 < 0 ? spread : to->lanes;
#else
    ((global words8 *)(dst + listed))->lanes =
        __builtin_ia32_permvarsi256(((global const words8 *)(src + first))->lanes,
                                    spread_digits(__builtin_ia32_pext_si(WORD_NUMBERS, digits)));
#endif
    listed += COUNT_BITS(own);
  }
  *bits = left << first % BLOCK;
}

#else

INLINE void place_by_vectors(global dst_t *RESTRICT dst, global const dst_t *RESTRICT src, ulong *bits,
                             struct wide value) {
  if (*bits != ~0UL)
    return;
  for (int k = 0; k < BLOCK; k++)
    dst[k] = PLACING == PLACING_FILL ? dst_bits(value) : src[k];
  *bits = 0;
}

#endif

#endif
