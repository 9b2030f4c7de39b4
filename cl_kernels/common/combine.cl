/* COMBINED: what an element of dst becomes. `value` holds the bits of alpha or of the fill value. */
#ifndef CLINDEX_COMBINE_CL
#define CLINDEX_COMBINE_CL

#include "common/half.cl"
#if COMBINE == COMBINE_ASSIGN && !SAME_DTYPE
#include "common/convert.cl"
#endif

/* For scalars and vectors alike. Contraction is off, so floats round twice. */
#define ADD_SCALED(sum, alpha, term) ((sum) + (alpha) * (term))

#if COMBINE == COMBINE_ADD

#define ADD_COMPLEX(sum, alpha, term)                                                                        \
  ((sum) + ((alpha).xx * (term) + (alpha).yy * (term).yx * (complex_t)(-1, 1)))

#if SRC_SIZE == 2 && SRC_KIND >= KIND_FLOAT
/* Sums of f16 and bf16 are kept in f32, whatever dst is. */
INLINE float add_element(float sum, src_t term, struct wide alpha) {
  return ADD_SCALED(sum, as_float((uint)alpha.low), widen_src(term));
}
#else
INLINE dst_t add_element(dst_t sum, src_t term, struct wide alpha) {
#if DST_KIND == KIND_BOOL
  return (sum != 0) | ((alpha.low != 0) & (term != 0));
#elif DST_KIND == KIND_FLOAT
  return ADD_SCALED(sum, JOIN(as_, DST_TYPE)(dst_bits(alpha)), term);
#elif DST_KIND == KIND_COMPLEX && DST_SIZE == 8
  typedef float2 complex_t;
  return as_ulong(ADD_COMPLEX(as_float2(sum), as_float2(alpha.low), as_float2(term)));
#elif DST_KIND == KIND_COMPLEX
  typedef double2 complex_t;
  ulong2 bits = as_ulong2(ADD_COMPLEX(as_double2((ulong2)(sum.low, sum.high)),
                                      as_double2((ulong2)(alpha.low, alpha.high)),
                                      as_double2((ulong2)(term.low, term.high))));
  struct wide result = {bits.x, bits.y};
  return result;
#elif DST_SIZE == 16
  struct wide result = {ADD_SCALED(sum.low, alpha.low, term.low), sum.high};
  result.high +=
      (result.low < sum.low) + mul_hi(alpha.low, term.low) + alpha.low * term.high + alpha.high * term.low;
  return result;
#else
  return (dst_t)ADD_SCALED(sum, alpha.low, term);
#endif
}
#endif

#endif

/* Each side is read only if the result needs it. */
#if COMBINE == COMBINE_FILL
#define COMBINED(dst, src, value) ((void)sizeof(src), dst_bits(value))
#elif COMBINE == COMBINE_ADD
#define COMBINED(dst, src, value) add_element(dst, src, value)
#elif SAME_DTYPE
#define COMBINED(dst, src, value) (src)
#else
#define COMBINED(dst, src, value) convert_element(src)
#endif

#endif
