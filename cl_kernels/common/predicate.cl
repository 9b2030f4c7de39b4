/* Tests elements of SRC_SIZE bytes against a predicate, by their bits alone. */
#ifndef CLINDEX_PREDICATE_CL
#define CLINDEX_PREDICATE_CL

#include "common/nest.cl"

/* `total` is the result that has rank 0, or NULL. */
#define SCAN_ARGUMENTS(total_type)                                                                           \
  NEST_ARGUMENTS(dst_t, src_t), global total_type *total, global ulong *scratch

#if SRC_SIZE == 16

INLINE bool is_in_range(struct predicate predicate, src_t element) {
  const struct wide key = {element.low & predicate.keep.low, element.high & predicate.keep.high};
  const struct wide above = subtract_wide(key, predicate.low);
  return (above.high < predicate.span.high) |
         ((above.high == predicate.span.high) & (above.low <= predicate.span.low));
}

#else

/* For scalars and vectors alike. No byte is a float, and only a complex number has bits to leave out. */
#define TESTED_MAGNITUDE ((src_t)((src_t) ~(src_t)0 >> 1))
#define KEY_OF(type, predicate, bits)                                                                        \
  ((SRC_SIZE == 8 ? (bits) & (src_t)(predicate).keep.low : (bits)) ^                                         \
   ((bits) > TESTED_MAGNITUDE ? (type)(src_t)(SRC_SIZE > 1 && (predicate).is_float ? TESTED_MAGNITUDE : 0)   \
                              : (type)(src_t)0))
#define IS_IN_RANGE(type, predicate, bits)                                                                   \
  ((type)(KEY_OF(type, predicate, bits) - (src_t)(predicate).low.low) <= (src_t)(predicate).span.low)

INLINE bool is_in_range(struct predicate predicate, src_t element) {
  return IS_IN_RANGE(src_t, predicate, element);
}

#endif

INLINE bool passes(struct predicate predicate, src_t element) {
  return is_in_range(predicate, element) != (predicate.is_inverted != 0);
}

INLINE bool passes_at(const struct nest *nest, global const src_t *tested, offset_t number) {
  return passes(nest->as.scan.predicate, tested[find_spot(nest, number).index]);
}

#endif
