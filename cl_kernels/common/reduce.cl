/* A reduction keeps a `sum_t`: to_sum makes one of an element, add_term takes in another, and from_sum gives
 * the result of so many elements. Where sum_t is dst_t, add_term alone does the work in place. */
#ifndef CLINDEX_REDUCE_CL
#define CLINDEX_REDUCE_CL

#include "common/half.cl"
#include "common/identity.h"

#if CALCULATES
#include "common/arithmetic.cl"
#else
#include "common/extremes.cl"
#endif
#if COMBINE == COMBINE_MEAN
#include "common/mean.cl"
#else
#define from_sum(sum, count) ((void)(count), to_element(sum))
#endif

INLINE dst_t identity(void) {
  return dst_bits(identity_of(COMBINE, DST_KIND, DST_SIZE));
}

#endif
