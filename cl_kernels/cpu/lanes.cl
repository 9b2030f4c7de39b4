/* Vectors of 16 elements of which only some lanes count. Where the processor has masks and a variable
 * permutation, HAS_LANES is defined. */
#ifndef CLINDEX_LANES_CL
#define CLINDEX_LANES_CL

#include "common/arguments.cl"
#include "common/combine.cl"
#include "cpu/hints.cl"

typedef JOIN(DST_TYPE, 16) lanes_t;
LOOSE_VECTOR(loose_lanes, DST_TYPE, 16);

enum { ALL_LANES = 0xffff };

#if COMBINE == COMBINE_ADD
#define COMBINED_LANES(dst, src, value) ADD_SCALED(dst, JOIN(as_, DST_TYPE)(dst_bits(value)), src)
#elif COMBINE == COMBINE_FILL
#define COMBINED_LANES(dst, src, value) dst_bits(value)
#else
#define COMBINED_LANES(dst, src, value) (src)
#endif

#if defined(HAS_HINTS) && defined(__AVX512BW__) && defined(__AVX512VL__)
#define HAS_LANES

#define as_lanes JOIN(JOIN(as_, DST_TYPE), 16)

/* Lanes that are masked off are not accessed at all. */
INLINE lanes_t load_lanes(global const dst_t *from, ushort mask) {
#if DST_SIZE == 1
  return as_lanes(__builtin_ia32_loaddquqi128_mask((const void *)(size_t)from, (char16)0, mask));
#elif DST_SIZE == 2
  return as_lanes(__builtin_ia32_loaddquhi256_mask((const void *)(size_t)from, (short16)0, mask));
#elif DST_SIZE == 4
  return as_lanes(__builtin_ia32_loaddqusi512_mask((const void *)(size_t)from, (int16)0, mask));
#else
  return as_lanes(
      (long16)(__builtin_ia32_loaddqudi512_mask((const void *)(size_t)from, (long8)0, (uchar)mask),
               __builtin_ia32_loaddqudi512_mask((const void *)(size_t)(from + 8), (long8)0, mask >> 8)));
#endif
}

INLINE void store_lanes(global dst_t *to, lanes_t lanes, ushort mask) {
#if DST_SIZE == 1
  __builtin_ia32_storedquqi128_mask((void *)(size_t)to, as_char16(lanes), mask);
#elif DST_SIZE == 2
  __builtin_ia32_storedquhi256_mask((void *)(size_t)to, as_short16(lanes), mask);
#elif DST_SIZE == 4
  __builtin_ia32_storedqusi512_mask((void *)(size_t)to, as_int16(lanes), mask);
#else
  __builtin_ia32_storedqudi512_mask((void *)(size_t)to, as_long16(lanes).lo, (uchar)mask);
  __builtin_ia32_storedqudi512_mask((void *)(size_t)(to + 8), as_long16(lanes).hi, mask >> 8);
#endif
}

/* Lane n of the mask takes lane picks[n] of `from`. The others keep what `into` has. */
INLINE lanes_t pick_lanes(lanes_t into, lanes_t from, char16 picks, ushort mask) {
#if DST_SIZE == 1
  return as_lanes(
      __builtin_ia32_selectb_128(mask, __builtin_ia32_pshufb128(as_char16(from), picks), as_char16(into)));
#elif DST_SIZE == 2
  const short16 picked =
      __builtin_ia32_permvarhi256(as_short16(from), __builtin_convertvector(picks, short16));
  return as_lanes(__builtin_ia32_selectw_256(mask, picked, as_short16(into)));
#elif DST_SIZE == 4
  const int16 picked = __builtin_ia32_permvarsi512(as_int16(from), __builtin_convertvector(picks, int16));
  return as_lanes(__builtin_ia32_selectd_512(mask, picked, as_int16(into)));
#else
  const long16 source = as_long16(from);
  const long8 low =
      __builtin_ia32_vpermi2varq512(source.lo, __builtin_convertvector(picks.lo, long8), source.hi);
  const long8 high =
      __builtin_ia32_vpermi2varq512(source.lo, __builtin_convertvector(picks.hi, long8), source.hi);
  return as_lanes((long16)(__builtin_ia32_selectq_512((uchar)mask, low, as_long16(into).lo),
                           __builtin_ia32_selectq_512(mask >> 8, high, as_long16(into).hi)));
#endif
}

/* Which lanes are less than `limit`. */
INLINE ushort lanes_below(long16 values, long limit) {
  return __builtin_ia32_cmpq512_mask(values.lo, (long8)limit, 1, 0xff) |
         __builtin_ia32_cmpq512_mask(values.hi, (long8)limit, 1, 0xff) << 8;
}

INLINE void combine_lanes(global dst_t *dst, lanes_t src, ushort mask, struct wide value) {
  store_lanes(dst, (lanes_t)(COMBINED_LANES(load_lanes(dst, mask), src, value)), mask);
}

#else

INLINE void combine_lanes(global dst_t *dst, lanes_t src, ushort mask, struct wide value) {
  global loose_lanes16 *whole = (global loose_lanes16 *)dst;
  if (mask == ALL_LANES) {
    whole->lanes = COMBINED_LANES(whole->lanes, src, value);
    return;
  }
  const union {
    lanes_t lanes;
    dst_t each[BAND];
  } terms = {src};
  for (uint left = mask; left; left &= left - 1) {
    const uint lane = 31 - clz(left & -left);
    dst[lane] = COMBINED(dst[lane], terms.each[lane], value);
  }
}

#endif

#endif
