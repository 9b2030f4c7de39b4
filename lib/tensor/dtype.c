#include "tensor/dtype.h"

static const struct dtype dtypes[] = {
    [CLX_BOOL] = {"bool", KIND_BOOL, 1},   [CLX_I8] = {"i8", KIND_SIGNED, 1},
    [CLX_U8] = {"u8", KIND_UNSIGNED, 1},   [CLX_I16] = {"i16", KIND_SIGNED, 2},
    [CLX_U16] = {"u16", KIND_UNSIGNED, 2}, [CLX_I32] = {"i32", KIND_SIGNED, 4},
    [CLX_U32] = {"u32", KIND_UNSIGNED, 4}, [CLX_I64] = {"i64", KIND_SIGNED, 8},
    [CLX_U64] = {"u64", KIND_UNSIGNED, 8}, [CLX_I128] = {"i128", KIND_SIGNED, 16},
    [CLX_F16] = {"f16", KIND_FLOAT, 2},    [CLX_BF16] = {"bf16", KIND_BFLOAT, 2},
    [CLX_F32] = {"f32", KIND_FLOAT, 4},    [CLX_F64] = {"f64", KIND_FLOAT, 8},
    [CLX_C64] = {"c64", KIND_COMPLEX, 8},  [CLX_C128] = {"c128", KIND_COMPLEX, 16},
};

static bool is_dtype(clx_dtype dtype) {
  return dtype >= CLX_BOOL && dtype <= CLX_C128;
}

const struct dtype *cx_dtype(clx_dtype dtype) {
  return &dtypes[dtype];
}

clx_status cx_check_dtype(clx_dtype dtype, const char *name) {
  if (!is_dtype(dtype))
    return REFUSE("%s has dtype %d, but dtypes run from %d to %d", name, (int)dtype, CLX_BOOL, CLX_C128);
  return CLX_OK;
}

clx_status cx_check_conversion(clx_dtype dst, clx_dtype src) {
  if (dtypes[src].kind == KIND_COMPLEX && dtypes[dst].kind != KIND_COMPLEX)
    return REFUSE("src has dtype %s, but dst has dtype %s, which has no imaginary part", dtypes[src].name,
                  dtypes[dst].name);
  return CLX_OK;
}

clx_dtype cx_bits_dtype(clx_dtype dtype) {
  static const clx_dtype by_size[] = {
      [1] = CLX_U8, [2] = CLX_U16, [4] = CLX_U32, [8] = CLX_U64, [16] = CLX_I128};
  return by_size[dtypes[dtype].size];
}

size_t clx_dtype_size(clx_dtype dtype) {
  return is_dtype(dtype) ? (size_t)dtypes[dtype].size : 0;
}

const char *clx_dtype_name(clx_dtype dtype) {
  return is_dtype(dtype) ? dtypes[dtype].name : NULL;
}
