/* Eight values of an index at a time. */
#ifndef CLINDEX_EIGHTS_CL
#define CLINDEX_EIGHTS_CL

#include "common/index.cl"
#include "cpu/hints.cl"

LOOSE_VECTOR(longs, long, 8);
LOOSE_VECTOR(ints, int, 8);

union eight {
  long8 all;
  long each[8];
};

#define COUNTING ((long8)(0, 1, 2, 3, 4, 5, 6, 7))

OUTLINE void load_any_eight(union eight *values, const struct index_source *about, global const uchar *index,
                            ulong first, long step) {
  WITH_INDEX_TYPE(about, _Pragma("unroll") for (int k = 0; k < 8; k++) values->each[k] =
                             (long)stored[first + k * step]);
}

#define EIGHT_FROM(values, step)                                                                             \
  (long8)((values)[0], (values)[step], (values)[2 * (step)], (values)[3 * (step)], (values)[4 * (step)],     \
          (values)[5 * (step)], (values)[6 * (step)], (values)[7 * (step)])

INLINE long8 load_eight(const struct index_source *about, global const uchar *index, ulong first, long step) {
  global const long *wide = (global const long *)index + first;
  global const int *narrow = (global const int *)index + first;
  if (about->size == 8)
    return step == 1 ? ((global const longs8 *)wide)->lanes
                     : EIGHT_FROM((ONE_BY_ONE global const long *)wide, step);
  if (about->size == 4 && about->is_signed)
    return step == 1 ? __builtin_convertvector(((global const ints8 *)narrow)->lanes, long8)
                     : EIGHT_FROM((ONE_BY_ONE global const int *)narrow, step);
  const struct index_source own = *about;
  union eight values;
  load_any_eight(&values, &own, index, first, step);
  return values.all;
}

/* Negative in the lanes whose value is negative, too large or padding. It has no comparison, of which a
 * compiler may make a masked load of a constant: on Zen 5 that took hundreds of cycles. */
INLINE long8 unusual_signs(const struct index_source *about, long8 values) {
  const ulong padding = about->has_padding && about->padding >= 0 ? (ulong)about->padding : LONG_MAX;
  const ulong8 bits = as_ulong8(values);
  return as_long8(bits | ((ulong)about->bound - 1 - bits) | ((bits ^ padding) - 1));
}

INLINE bool is_any_negative(long8 signs) {
  const long4 four = signs.lo | signs.hi;
#if defined(HAS_HINTS) && defined(__AVX__)
  return __builtin_ia32_movmskps256(as_float8(four)) & 0xaa;
#else
  return (four.x | four.y | four.z | four.w) < 0;
#endif
}

#endif
