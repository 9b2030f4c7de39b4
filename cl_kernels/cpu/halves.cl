/* Sixteen f16 or bf16 at a time, with the same bits as one at a time. */
#ifndef CLINDEX_HALVES_CL
#define CLINDEX_HALVES_CL

#include "common/half.cl"
#include "cpu/hints.cl"

LOOSE_VECTOR(halves, ushort, 16);
LOOSE_VECTOR(floats, float, 16);

union sixteen_halves {
  ushort16 all;
  ushort each[16];
};

union sixteen_floats {
  float16 all;
  float each[16];
};

/* The processor's conversions differ from ours only for NaNs, which they make quiet. */
#if defined(HAS_HINTS) && defined(__F16C__)
#define HAS_F16C
INLINE bool has_nan(float16 values) {
  const int16 negative_if_nan = F32_INFINITY - (as_int16(values) & F32_MAGNITUDE);
  return __builtin_ia32_movmskps256(as_float8(negative_if_nan.lo | negative_if_nan.hi)) != 0;
}
#endif

OUTLINE float16 widen_each_f16(ushort16 bits) {
  const union sixteen_halves from = {bits};
  union sixteen_floats to;
  for (int lane = 0; lane < 16; lane++)
    to.each[lane] = widen_f16(from.each[lane]);
  return to.all;
}

OUTLINE ushort16 narrow_each_f16(float16 values) {
  const union sixteen_floats from = {values};
  union sixteen_halves to;
  for (int lane = 0; lane < 16; lane++)
    to.each[lane] = narrow_f16(from.each[lane]);
  return to.all;
}

/* For a term of a sum, where a NaN may change its payload. */
INLINE float16 widen_f16_terms(ushort16 bits) {
#if defined(HAS_F16C) && defined(__AVX512F__)
  enum { USUAL_ROUNDING = 4 };
  return __builtin_ia32_vcvtph2ps512_mask(as_short16(bits), (float16)0, USHRT_MAX, USUAL_ROUNDING);
#elif defined(HAS_F16C)
  return (float16)(__builtin_ia32_vcvtph2ps256(as_short8(bits.lo)),
                   __builtin_ia32_vcvtph2ps256(as_short8(bits.hi)));
#else
  return widen_each_f16(bits);
#endif
}

INLINE float16 widen_f16s(ushort16 bits) {
  const float16 values = widen_f16_terms(bits);
#ifdef HAS_F16C
  if (has_nan(values))
    return widen_each_f16(bits);
#endif
  return values;
}

INLINE ushort16 narrow_f16s(float16 values) {
#ifdef HAS_F16C
  if (!has_nan(values))
    return as_ushort16(
        (short16)(__builtin_ia32_vcvtps2ph256(values.lo, 0), __builtin_ia32_vcvtps2ph256(values.hi, 0)));
#endif
  return narrow_each_f16(values);
}

INLINE ushort16 narrow_bf16s(float16 values) {
  const union sixteen_floats from = {values};
  union sixteen_halves to;
#pragma clang loop vectorize_width(16)
  for (int lane = 0; lane < 16; lane++)
    to.each[lane] = narrow_bf16(from.each[lane]);
  return to.all;
}

#endif
