/* The steps of a sum or a product. `alpha` holds the bits of a factor in sum_t, and only COMBINE_ADD has one.
 */
#ifndef CLINDEX_ARITHMETIC_CL
#define CLINDEX_ARITHMETIC_CL

#include "common/half.cl"

/* For scalars and vectors alike. Contraction is off, so floats round twice. */
#define ADD_SCALED(sum, alpha, term) ((sum) + (alpha) * (term))

#if COMBINE == COMBINE_ADD
#define NEXT_SUM(sum, alpha, term, times, plus) plus(sum, times(alpha, term))
#elif COMBINE == COMBINE_PRODUCT
#define NEXT_SUM(sum, alpha, term, times, plus) times(sum, term)
#else
#define NEXT_SUM(sum, alpha, term, times, plus) plus(sum, term)
#endif
#define TIMES(a, b) ((a) * (b))
#define PLUS(a, b) ((a) + (b))

#if SRC_IS_HALF

/* Sums of f16 and bf16 are kept in f32, whatever dst is. */
typedef float sum_t;
#define to_sum widen_src
#define to_element narrow_dst

INLINE float add_term(float sum, src_t term, struct wide alpha) {
  return NEXT_SUM(sum, as_float((uint)alpha.low), widen_src(term), TIMES, PLUS);
}

#elif COMBINE != COMBINE_MEAN || DST_KIND >= KIND_FLOAT

typedef dst_t sum_t;
#define to_sum(element) (element)
#define to_element(sum) (sum)

#if DST_KIND == KIND_COMPLEX
#if DST_SIZE == 8
typedef float2 complex_t;
#else
typedef double2 complex_t;
#endif
union complex_bits {
  dst_t bits;
  complex_t parts;
};

INLINE complex_t parts_of(dst_t bits) {
  const union complex_bits number = {bits};
  return number.parts;
}

INLINE dst_t bits_of(complex_t parts) {
  const union complex_bits number = {.parts = parts};
  return number.bits;
}

INLINE complex_t multiply_complex(complex_t a, complex_t b) {
  return a.xx * b + a.yy * b.yx * (complex_t)(-1, 1);
}
#elif DST_SIZE == 16
INLINE struct wide multiply_wide(struct wide a, struct wide b) {
  const struct wide product = {a.low * b.low, mul_hi(a.low, b.low) + a.low * b.high + a.high * b.low};
  return product;
}
#endif

INLINE dst_t add_term(dst_t sum, src_t term, struct wide alpha) {
#if DST_KIND == KIND_BOOL
  return NEXT_SUM(sum != 0, alpha.low != 0, term != 0, TIMES, PLUS) != 0;
#elif DST_KIND == KIND_FLOAT
  return NEXT_SUM(sum, dst_bits(alpha), term, TIMES, PLUS);
#elif DST_KIND == KIND_COMPLEX
  return bits_of(NEXT_SUM(parts_of(sum), parts_of(dst_bits(alpha)), parts_of(term), multiply_complex, PLUS));
#elif DST_SIZE == 16
  return NEXT_SUM(sum, alpha, term, multiply_wide, add_wide);
#else
  return (dst_t)NEXT_SUM(sum, alpha.low, (ulong)term, TIMES, PLUS);
#endif
}

#endif

#endif
