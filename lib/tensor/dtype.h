/* What each dtype is. */
#ifndef CLINDEX_DTYPE_H
#define CLINDEX_DTYPE_H

#include "common/number.h"
#include "tensor/error.h"

struct dtype {
  const char *name;
  int kind, size;
};

/* For a dtype that has passed cx_check_dtype. */
const struct dtype *cx_dtype(clx_dtype dtype);

clx_status cx_check_dtype(clx_dtype dtype, const char *name);
clx_status cx_check_conversion(clx_dtype dst, clx_dtype src);

/* The unsigned dtype of the same size, or i128: how an element is moved. */
clx_dtype cx_bits_dtype(clx_dtype dtype);

static inline int cx_fraction(clx_dtype dtype) {
  return fraction_of(cx_dtype(dtype)->kind, cx_dtype(dtype)->size);
}

static inline bool cx_is_integer(clx_dtype dtype) {
  return cx_dtype(dtype)->kind == KIND_SIGNED || cx_dtype(dtype)->kind == KIND_UNSIGNED;
}

static inline bool cx_is_half(clx_dtype dtype) {
  return dtype == CLX_F16 || dtype == CLX_BF16;
}

static inline bool cx_is_real_float(clx_dtype dtype) {
  return cx_dtype(dtype)->kind == KIND_FLOAT || cx_dtype(dtype)->kind == KIND_BFLOAT;
}

/* For f32 or f64. */
static inline clx_dtype cx_complex_of(clx_dtype part) {
  return part == CLX_F64 ? CLX_C128 : CLX_C64;
}

/* The dtype in which sums are kept. */
static inline clx_dtype cx_accumulator(clx_dtype dtype) {
  return cx_is_half(dtype) ? CLX_F32 : dtype;
}

#endif
