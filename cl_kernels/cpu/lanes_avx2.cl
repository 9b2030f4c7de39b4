/* The loads and permutations of lanes.cl with AVX2, for elements of four bytes. */
#define HAS_LANES

enum { FRAGMENT_COST = 50 };

/* Each lane's bit of the mask, as its sign. */
INLINE int16 signs_of(ushort mask) {
  return as_int16((uint16)mask << (uint16)(31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16));
}

INLINE lanes_t load_lanes(global const dst_t *from, ushort mask) {
  const int16 signs = signs_of(mask);
  return as_lanes((int16)(__builtin_ia32_maskloadd256((const void *)(size_t)from, signs.lo),
                          __builtin_ia32_maskloadd256((const void *)(size_t)(from + 8), signs.hi)));
}

INLINE int8 pick_eight(int16 from, int8 picks) {
  return picks << 28 < 0 ? __builtin_ia32_permvarsi256(from.hi, picks)
                         : __builtin_ia32_permvarsi256(from.lo, picks);
}

INLINE lanes_t pick_lanes(lanes_t into, lanes_t from, char16 picks, ushort mask) {
  const int16 wide = __builtin_convertvector(picks, int16);
  const int16 picked = (int16)(pick_eight(as_int16(from), wide.lo), pick_eight(as_int16(from), wide.hi));
  return as_lanes(signs_of(mask) < 0 ? picked : as_int16(into));
}

INLINE ushort lanes_below(long16 values, long limit) {
  const int16 is_below = __builtin_convertvector(values < limit, int16);
  return (ushort)(__builtin_ia32_movmskps256(as_float8(is_below.lo)) |
                  __builtin_ia32_movmskps256(as_float8(is_below.hi)) << 8);
}
