/* Which moves share a compiled program. */
#include "plan/strategy.h"

static bool is_integer(clx_dtype dtype) {
  return cx_dtype(dtype)->kind == KIND_SIGNED || cx_dtype(dtype)->kind == KIND_UNSIGNED;
}

struct program_key cx_program_key(enum kernel kernel, int combine, clx_dtype dst, clx_dtype src) {
  const bool wraps = is_integer(dst) && is_integer(src) && clx_dtype_size(dst) == clx_dtype_size(src);
  if (combine == COMBINE_FILL || (combine == COMBINE_ASSIGN && dst == src) || wraps)
    dst = src = cx_bits_dtype(dst);
  return (struct program_key){kernel, combine, dst, src};
}

bool cx_has_lanes(int combine, clx_dtype dst, clx_dtype src) {
  const struct program_key key = cx_program_key(KERNEL_BANDS, combine, dst, src);
  return key.dst == key.src && clx_dtype_size(dst) <= 8 &&
         (is_integer(key.dst) || key.dst == CLX_F32 || key.dst == CLX_F64);
}

bool cx_same_program(struct program_key a, struct program_key b) {
  return a.kernel == b.kernel && a.combine == b.combine && a.dst == b.dst && a.src == b.src;
}

bool cx_needs_f64(struct program_key key) {
  return cx_dtype(key.dst)->fraction == F64_FRACTION || cx_dtype(key.src)->fraction == F64_FRACTION;
}
