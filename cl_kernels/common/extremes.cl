/* The step of a min or a max. Floats are compared by their bits, so no device flushes or lacks them. */
#ifndef CLINDEX_EXTREMES_CL
#define CLINDEX_EXTREMES_CL

#include "common/types.cl"

typedef dst_t sum_t;
#define to_sum(element) (element)
#define to_element(sum) (sum)

#if DST_SIZE < 16
typedef JOIN(SIGNED_, DST_SIZE) signed_t;
#define MAGNITUDE ((signed_t)((dst_t) ~(dst_t)0 >> 1))

/* Orders floats as signed integers, with -0 below +0 and every NaN beyond the winning end. */
INLINE signed_t float_order(dst_t bits) {
  const signed_t size = (signed_t)(bits & MAGNITUDE);
  const bool is_nan = size > (signed_t)infinity_bits(8 * DST_SIZE, fraction_of(DST_KIND, DST_SIZE));
  const bool is_low = COMBINE == COMBINE_MIN ? ((signed_t)bits < 0) | is_nan : ((signed_t)bits < 0) & !is_nan;
  return (signed_t)(is_low ? ~size : size);
}
#endif

INLINE bool is_below(dst_t a, dst_t b) {
#if DST_SIZE == 16
  return is_wide_below(a, b);
#elif DST_KIND >= KIND_FLOAT
  return float_order(a) < float_order(b);
#elif DST_KIND == KIND_SIGNED
  return (signed_t)a < (signed_t)b;
#else
  return a < b;
#endif
}

INLINE dst_t add_term(dst_t sum, src_t term, struct wide alpha) {
  const dst_t winner = (COMBINE == COMBINE_MIN ? is_below(term, sum) : is_below(sum, term)) ? term : sum;
#if DST_KIND == KIND_BOOL
  return winner != 0;
#else
  return winner;
#endif
}

#endif
