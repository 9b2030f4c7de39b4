#include "plan/program_key.h"

#include "common/number.h"
#include "gpu/grid.h"

#include <stdio.h>

const char *cx_kernel_name(enum kernel kernel) {
#define KERNEL_NAME(constant, folder, name, work) #name,
  static const char *const names[] = {FOR_EACH_KERNEL(KERNEL_NAME)};
  return names[kernel];
}

struct program_key cx_program_key(enum kernel kernel, int combine, clx_dtype dst, clx_dtype src) {
  const bool wraps = combine < COMBINE_MEAN && cx_is_integer(dst) && cx_is_integer(src) &&
                     clx_dtype_size(dst) == clx_dtype_size(src);
  if (combine == COMBINE_FILL || (combine == COMBINE_ASSIGN && dst == src) || wraps)
    dst = src = cx_bits_dtype(dst);
  return (struct program_key){.kernel = kernel, .combine = combine, .dst = dst, .src = src};
}

bool cx_has_lanes(int combine, clx_dtype dst, clx_dtype src) {
  const struct program_key key = cx_program_key(KERNEL_BANDS, combine, dst, src);
  return combine <= COMBINE_ADD && key.dst == key.src && clx_dtype_size(dst) <= 8 &&
         (cx_is_integer(key.dst) || key.dst == CLX_F32 || key.dst == CLX_F64);
}

bool cx_same_program(struct program_key a, struct program_key b) {
  return a.kernel == b.kernel && a.combine == b.combine && a.dst == b.dst && a.src == b.src &&
         a.placing == b.placing && a.divides_exactly == b.divides_exactly && a.packs == b.packs &&
         a.is_wide == b.is_wide && a.is_deep == b.is_deep;
}

bool cx_needs_f64(struct program_key key) {
  return key.combine < COMBINE_MIN &&
         (cx_fraction(key.dst) == F64_FRACTION || cx_fraction(key.src) == F64_FRACTION);
}

/* Warnings are off because some drivers print a count of them to stderr. */
void cx_build_options(char options[BUILD_OPTION_BYTES], struct program_key key) {
  const struct dtype *dst = cx_dtype(key.dst);
  const struct dtype *src = cx_dtype(key.src);
  const int used = snprintf(
      options, BUILD_OPTION_BYTES,
      "-cl-std=CL1.2 -w -DCOMBINE=%d -DDST_KIND=%d -DDST_SIZE=%d -DSRC_KIND=%d -DSRC_SIZE=%d "
      "-DPLACING=%d%s%s%s%s",
      key.combine, dst->kind, dst->size, src->kind, src->size, key.placing,
      cx_needs_f64(key) ? " -DUSES_F64" : "", key.is_wide ? " -DWIDE" : "", key.is_deep ? " -DDEEP" : "",
      key.divides_exactly ? " -DDIVIDES_EXACTLY -cl-fp32-correctly-rounded-divide-sqrt" : "");
  if (key.packs) {
    const int lanes = PACK_BYTES / (dst->size > src->size ? dst->size : src->size);
    snprintf(options + used, (size_t)(BUILD_OPTION_BYTES - used), " -DDST_WORD=%d -DSRC_WORD=%d",
             lanes * dst->size, lanes * src->size);
  }
}
