/* The step of a min or a max. Floats are compared by their bits, so no device flushes or lacks them. */
#ifndef CLINDEX_EXTREMES_CL
#define CLINDEX_EXTREMES_CL

#include "common/types.cl"

typedef dst_t sum_t;
#define to_sum(element) (element)
#define to_element(sum) (sum)

#if DST_SIZE < 16

#define SIGN_BIT ((dst_t)((dst_t)1 << (8 * DST_SIZE - 1)))

/* ORDER_OF orders the elements as unsigned integers, for a scalar or a vector `type`. Those of floats have -0
 * below +0, and are turned so far that the NaNs of both signs lie beyond the winning end. */
#if DST_KIND >= KIND_FLOAT
#define NAN_CODES ((dst_t)(((dst_t)1 << fraction_of(DST_KIND, DST_SIZE)) - 1))
#define TURN ((dst_t)(COMBINE == COMBINE_MIN ? NAN_CODES : 0 - NAN_CODES))
#define ORDER_OF(type, bits)                                                                                 \
  ((type)(((bits) ^ ((type)((type)0 - ((bits) >> (dst_t)(8 * DST_SIZE - 1))) | SIGN_BIT)) + TURN))
#else
#define ORDER_OF(type, bits) ((type)((bits) ^ (dst_t)(DST_KIND == KIND_SIGNED ? SIGN_BIT : 0)))
#endif
#define IS_BELOW(type, a, b) (ORDER_OF(type, a) < ORDER_OF(type, b))

#else
#define IS_BELOW(type, a, b) is_wide_below(a, b)
#endif

#if COMBINE == COMBINE_MIN
#define EXTREME(type, sum, term) (IS_BELOW(type, term, sum) ? (term) : (sum))
#else
#define EXTREME(type, sum, term) (IS_BELOW(type, sum, term) ? (term) : (sum))
#endif

INLINE dst_t add_term(dst_t sum, src_t term, struct wide alpha) {
  const dst_t winner = EXTREME(dst_t, sum, term);
#if DST_KIND == KIND_BOOL
  return winner != 0;
#else
  return winner;
#endif
}

#endif
