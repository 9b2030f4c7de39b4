/* The operations of lanes.cl with AVX-512, which has them all. */
#define HAS_LANES

enum { FRAGMENT_COST = 13 };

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

INLINE int window_cost(uint mask) {
  return WINDOW_COST;
}
