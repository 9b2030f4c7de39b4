#include "element.h"

#include <math.h>
#include <string.h>

__extension__ typedef __int128 integer;
__extension__ typedef unsigned __int128 natural;

bool dtype_is_float(clx_dtype dtype) {
  return dtype >= CLX_F16;
}

bool dtype_is_complex(clx_dtype dtype) {
  return dtype == CLX_C64 || dtype == CLX_C128;
}

static bool is_signed(clx_dtype dtype) {
  return dtype == CLX_I8 || dtype == CLX_I16 || dtype == CLX_I32 || dtype == CLX_I64 || dtype == CLX_I128;
}

static clx_dtype part_dtype(clx_dtype dtype) {
  return dtype == CLX_C64 ? CLX_F32 : dtype == CLX_C128 ? CLX_F64 : dtype;
}

static integer load_integer(const void *from, clx_dtype dtype) {
  const size_t spare = 128 - 8 * clx_dtype_size(dtype);
  natural bits = 0;
  memcpy(&bits, from, clx_dtype_size(dtype));
  if (dtype == CLX_BOOL)
    return bits != 0;
  return is_signed(dtype) ? (integer)(bits << spare) >> spare : (integer)bits;
}

static void store_integer(void *to, clx_dtype dtype, integer value) {
  value = dtype == CLX_BOOL ? value != 0 : value;
  memcpy(to, &value, clx_dtype_size(dtype));
}

struct half_format {
  int fraction, bias;
};

static struct half_format half_format(clx_dtype dtype) {
  return dtype == CLX_F16 ? (struct half_format){10, 15} : (struct half_format){7, 127};
}

static double from_half(uint16_t bits, struct half_format format) {
  const int exponent = (bits & 0x7fff) >> format.fraction;
  const int fraction = bits & ((1 << format.fraction) - 1);
  double size = ldexp(fraction, 1 - format.bias - format.fraction);
  if (exponent == 2 * format.bias + 1)
    size = fraction ? NAN : INFINITY;
  else if (exponent > 0)
    size = ldexp(fraction + (1 << format.fraction), exponent - format.bias - format.fraction);
  return bits & 0x8000 ? -size : size;
}

static uint16_t to_half(double value, struct half_format format) {
  const int infinity = (2 * format.bias + 1) << format.fraction;
  int bits = isnan(value) ? 0x7fff : infinity;
  if (isfinite(value)) {
    const int exponent = fabs(value) < ldexp(1, 1 - format.bias) ? 1 - format.bias : ilogb(value);
    const int steps = (int)nearbyint(ldexp(fabs(value), format.fraction - exponent));
    bits = ((exponent + format.bias - 1) << format.fraction) + steps;
    bits = bits < infinity ? bits : infinity;
  }
  return (uint16_t)(bits | (signbit(value) ? 0x8000 : 0));
}

union part {
  uint16_t half;
  float f32;
  double f64;
};

static double load_part(const void *from, clx_dtype dtype, size_t part) {
  if (part > 0 && !dtype_is_complex(dtype))
    return 0;
  dtype = part_dtype(dtype);
  union part value = {0};
  memcpy(&value, (const char *)from + part * clx_dtype_size(dtype), clx_dtype_size(dtype));
  return dtype == CLX_F64   ? value.f64
         : dtype == CLX_F32 ? value.f32
                            : from_half(value.half, half_format(dtype));
}

static void store_parts(void *to, clx_dtype dtype, double real, double imag) {
  const clx_dtype type = part_dtype(dtype);
  for (size_t part = 0; part < (dtype_is_complex(dtype) ? 2 : 1); part++) {
    union part value = {.f64 = part ? imag : real};
    if (type == CLX_F32)
      value.f32 = (float)value.f64;
    else if (type != CLX_F64)
      value.half = to_half(value.f64, half_format(type));
    memcpy((char *)to + part * clx_dtype_size(type), &value, clx_dtype_size(type));
  }
}

/* A double that rounds to narrower formats as the integer would: what is cut off makes the last bit odd. */
static double nearly(integer value) {
  natural size = value < 0 ? 0 - (natural)value : (natural)value;
  int exponent = 0;
  for (; size >> 53; exponent++)
    size = size >> 1 | (size & 1);
  return ldexp(value < 0 ? -(double)size : (double)size, exponent);
}

static integer saturate(double value, clx_dtype dtype) {
  const int bits = 8 * (int)clx_dtype_size(dtype) - is_signed(dtype);
  const integer most = (integer)(((natural)1 << bits) - 1);
  const integer least = is_signed(dtype) ? -most - 1 : 0;
  if (isnan(value))
    return 0;
  return value >= ldexp(1, bits) ? most : value <= (double)least ? least : (integer)value;
}

void element_convert(void *dst, clx_dtype dst_dtype, const void *src, clx_dtype src_dtype) {
  if (dst_dtype == src_dtype) {
    memcpy(dst, src, clx_dtype_size(dst_dtype));
  } else if (dtype_is_float(src_dtype)) {
    const double real = load_part(src, src_dtype, 0);
    if (dtype_is_float(dst_dtype))
      store_parts(dst, dst_dtype, real, load_part(src, src_dtype, 1));
    else
      store_integer(dst, dst_dtype, dst_dtype == CLX_BOOL ? real != 0 : saturate(real, dst_dtype));
  } else {
    const integer value = load_integer(src, src_dtype);
    if (dtype_is_float(dst_dtype))
      store_parts(dst, dst_dtype, part_dtype(dst_dtype) == CLX_F64 ? (double)value : nearly(value), 0);
    else
      store_integer(dst, dst_dtype, value);
  }
}

/* Every product and sum is stored, so that none is fused or kept wider. */
#define ADD_FLOATS(type, parts)                                                                              \
  do {                                                                                                       \
    type s[2] = {0};                                                                                         \
    type a[2] = {0};                                                                                         \
    type t[2] = {0};                                                                                         \
    memcpy(s, sum, (parts) * sizeof *s);                                                                     \
    memcpy(a, alpha, (parts) * sizeof *s);                                                                   \
    memcpy(t, term, (parts) * sizeof *s);                                                                    \
    const volatile type products[] = {a[0] * t[0], a[1] * t[1], a[0] * t[1], a[1] * t[0]};                   \
    s[0] += (parts) == 2 ? products[0] - products[1] : products[0];                                          \
    s[1] += products[2] + products[3];                                                                       \
    memcpy(sum, s, (parts) * sizeof *s);                                                                     \
  } while (0)

void element_add(void *sum, const void *alpha, const void *term, clx_dtype dtype) {
  if (dtype == CLX_F32) {
    ADD_FLOATS(float, 1);
  } else if (dtype == CLX_C64) {
    ADD_FLOATS(float, 2);
  } else if (dtype == CLX_F64) {
    ADD_FLOATS(double, 1);
  } else if (dtype == CLX_C128) {
    ADD_FLOATS(double, 2);
  } else {
    const natural product = (natural)load_integer(alpha, dtype) * (natural)load_integer(term, dtype);
    store_integer(sum, dtype, (integer)((natural)load_integer(sum, dtype) + product));
  }
}

bool element_matches(const void *a, const void *b, clx_dtype dtype) {
  const size_t size = clx_dtype_size(part_dtype(dtype));
  for (size_t part = 0; part < (dtype_is_complex(dtype) ? 2 : 1); part++) {
    const bool are_nan =
        dtype_is_float(dtype) && isnan(load_part(a, dtype, part)) && isnan(load_part(b, dtype, part));
    if (!are_nan && memcmp((const char *)a + part * size, (const char *)b + part * size, size) != 0)
      return false;
  }
  return true;
}
