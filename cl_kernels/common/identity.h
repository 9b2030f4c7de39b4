/* The element from which a reduction starts when it leaves out dst's own. */
#ifndef CLINDEX_IDENTITY_H
#define CLINDEX_IDENTITY_H

#include "common/number.h"

/* The least or the greatest value of a dtype that is not complex. Integers have their sign extended. */
static inline struct wide extreme_of(int kind, int size, bool is_greatest) {
  const u64 sign = (u64)1 << (size < 8 ? 8 * size - 1 : 63);
  struct wide bits = {is_greatest ? sign | (sign - 1) : 0, 0};
  if (kind == KIND_BOOL) {
    bits.low = is_greatest;
  } else if (kind >= KIND_FLOAT) {
    bits.low = infinity_bits(8 * size, fraction_of(kind, size)) | (is_greatest ? 0 : sign);
  } else if (size == 16) {
    bits.high = is_greatest ? sign - 1 : sign;
  } else if (kind == KIND_SIGNED) {
    bits.low = is_greatest ? sign - 1 : 0 - sign;
    bits.high = is_greatest ? 0 : ~(u64)0;
  }
  return bits;
}

static inline struct wide identity_of(int combine, int kind, int size) {
  const struct number one = {false, false, 0, 1};
  struct wide bits = {combine == COMBINE_PRODUCT, 0};
  if (combine == COMBINE_MIN || combine == COMBINE_MAX)
    return extreme_of(kind, size, combine == COMBINE_MIN);
  if (combine == COMBINE_PRODUCT && kind >= KIND_FLOAT)
    bits.low = number_to_float(one, size * (kind == KIND_COMPLEX ? 4 : 8), fraction_of(kind, size));
  return bits;
}

#endif
