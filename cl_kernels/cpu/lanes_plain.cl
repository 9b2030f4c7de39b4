/* The stores of lanes.cl without masks. Some processors have masked stores that are slower than these. */
LOOSE_VECTORS(loose_lanes, DST_TYPE);

INLINE bool has_no_gaps(uint mask) {
  return (mask & (mask + 1)) == 0;
}

#define COMBINE_FIRST(width, terms)                                                                          \
  (((global loose_lanes##width *)dst)->lanes =                                                               \
       COMBINED_LANES(((global loose_lanes##width *)dst)->lanes, terms, value))

/* Halves what is left, and writes the lower half if the count has that bit. */
#define COMBINE_HALF(width, left, rest)                                                                      \
  const JOIN(DST_TYPE, width) rest = count & (width) ? (left).hi : (left).lo;                                \
  if (count & (width))                                                                                       \
    COMBINE_FIRST(width, (left).lo);                                                                         \
  dst += count & (width)

INLINE void combine_lanes(global dst_t *dst, lanes_t src, ushort mask, struct wide value) {
  if (mask == ALL_LANES) {
    COMBINE_FIRST(16, src);
  } else if (has_no_gaps(mask)) {
    const uint count = popcount((uint)mask);
    COMBINE_HALF(8, src, eight);
    COMBINE_HALF(4, eight, four);
    COMBINE_HALF(2, four, two);
    if (count & 1)
      *dst = COMBINED(*dst, two.lo, value);
  } else {
    const union {
      lanes_t lanes;
      dst_t each[BAND];
    } terms = {src};
    for (uint left = mask; left; left &= left - 1) {
      const uint lane = 31 - clz(left & -left);
      dst[lane] = COMBINED(dst[lane], terms.each[lane], value);
    }
  }
}

INLINE int window_cost(uint mask) {
  return WINDOW_COST + (mask == ALL_LANES   ? 0
                        : has_no_gaps(mask) ? (int)popcount(popcount(mask))
                                            : (int)popcount(mask)) *
                           ELEMENT_COST;
}
