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
  union {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    int64_t i64;
    integer i128;
  } bits;
  element_copy(&bits, from, dtype);
  switch (element_size(dtype)) {
  case 1:
    return dtype == CLX_BOOL ? bits.u8 != 0 : dtype == CLX_I8 ? (int8_t)bits.u8 : bits.u8;
  case 2:
    return is_signed(dtype) ? (int16_t)bits.u16 : bits.u16;
  case 4:
    return is_signed(dtype) ? (integer)(int32_t)bits.u32 : bits.u32;
  case 8:
    return is_signed(dtype) ? (integer)bits.i64 : (uint64_t)bits.i64;
  default:
    return bits.i128;
  }
}

static void store_integer(void *to, clx_dtype dtype, integer value) {
  value = dtype == CLX_BOOL ? value != 0 : value;
  element_copy(to, &value, dtype);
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

static double load_part(const void *from, clx_dtype dtype, size_t part) {
  if (part > 0 && !dtype_is_complex(dtype))
    return 0;
  dtype = part_dtype(dtype);
  from = (const char *)from + part * element_size(dtype);
  if (dtype == CLX_F64)
    return *(double *)memcpy(&(double){0}, from, sizeof(double));
  if (dtype == CLX_F32)
    return *(float *)memcpy(&(float){0}, from, sizeof(float));
  return from_half(*(uint16_t *)memcpy(&(uint16_t){0}, from, sizeof(uint16_t)), half_format(dtype));
}

static void store_part(void *to, clx_dtype dtype, double value) {
  if (dtype == CLX_F64)
    memcpy(to, &value, sizeof value);
  else if (dtype == CLX_F32)
    memcpy(to, &(float){(float)value}, sizeof(float));
  else
    memcpy(to, &(uint16_t){to_half(value, half_format(dtype))}, sizeof(uint16_t));
}

static void store_parts(void *to, clx_dtype dtype, double real, double imag) {
  store_part(to, part_dtype(dtype), real);
  if (dtype_is_complex(dtype))
    store_part((char *)to + element_size(dtype) / 2, part_dtype(dtype), imag);
}

/* A double that rounds to narrower formats as the integer would: what is cut off makes the last bit odd. */
static double nearly(integer value) {
  natural size = value < 0 ? 0 - (natural)value : (natural)value;
  int exponent = 0;
  for (; size >> 53; exponent++)
    size = size >> 1 | (size & 1);
  const double whole = (double)(int64_t)size * (value < 0 ? -1 : 1);
  return exponent ? ldexp(whole, exponent) : whole;
}

static integer saturate(double value, clx_dtype dtype) {
  const int bits = 8 * (int)element_size(dtype) - is_signed(dtype);
  const integer most = (integer)(((natural)1 << bits) - 1);
  const integer least = is_signed(dtype) ? -most - 1 : 0;
  if (isnan(value))
    return 0;
  return value >= ldexp(1, bits) ? most : value <= (double)least ? least : (integer)value;
}

void element_convert(void *dst, clx_dtype dst_dtype, const void *src, clx_dtype src_dtype) {
  if (dst_dtype == src_dtype) {
    element_copy(dst, src, dst_dtype);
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

/* Every product is stored, so that none is fused or kept wider. */
#define CALCULATE(type, parts)                                                                               \
  do {                                                                                                       \
    type a[2] = {0};                                                                                         \
    type b[2] = {0};                                                                                         \
    memcpy(a, result, (parts) * sizeof *a);                                                                  \
    memcpy(b, other, (parts) * sizeof *a);                                                                   \
    const volatile type products[] = {a[0] * b[0], a[1] * b[1], a[0] * b[1], a[1] * b[0]};                   \
    a[0] = !multiplies ? a[0] + b[0] : (parts) == 2 ? products[0] - products[1] : products[0];               \
    a[1] = !multiplies ? a[1] + b[1] : products[2] + products[3];                                            \
    memcpy(result, a, (parts) * sizeof *a);                                                                  \
  } while (0)

static void calculate(void *result, const void *other, clx_dtype dtype, bool multiplies) {
  if (dtype == CLX_F32) {
    CALCULATE(float, 1);
  } else if (dtype == CLX_C64) {
    CALCULATE(float, 2);
  } else if (dtype == CLX_F64) {
    CALCULATE(double, 1);
  } else if (dtype == CLX_C128) {
    CALCULATE(double, 2);
  } else {
    const natural a = (natural)load_integer(result, dtype);
    const natural b = (natural)load_integer(other, dtype);
    store_integer(result, dtype, (integer)(multiplies ? a * b : a + b));
  }
}

static enum order order_of(double a, double b) {
  return a < b ? LESS : a > b ? GREATER : a == b ? SAME : UNORDERED;
}

static enum order order_with_float(integer value, double other) {
  const integer whole = saturate(other, CLX_I128);
  if (isnan(other) || fabs(other) >= 0x1p127)
    return other == -0x1p127 && value == whole ? SAME : order_of(0, other);
  return value == whole ? order_of(trunc(other), other) : value < whole ? LESS : GREATER;
}

enum order element_order(const void *a, clx_dtype a_dtype, const void *b, clx_dtype b_dtype) {
  if (dtype_is_float(a_dtype) && dtype_is_float(b_dtype))
    return load_part(a, a_dtype, 1) == load_part(b, b_dtype, 1)
               ? order_of(load_part(a, a_dtype, 0), load_part(b, b_dtype, 0))
               : UNORDERED;
  if (dtype_is_float(a_dtype)) {
    const enum order order = element_order(b, b_dtype, a, a_dtype); /* NOLINT(*-suspicious-call-argument) */
    return order == LESS ? GREATER : order == GREATER ? LESS : order;
  }
  const integer value = load_integer(a, a_dtype);
  if (dtype_is_float(b_dtype))
    return load_part(b, b_dtype, 1) == 0 ? order_with_float(value, load_part(b, b_dtype, 0)) : UNORDERED;
  const integer other = load_integer(b, b_dtype);
  return value < other ? LESS : value > other ? GREATER : SAME;
}

static bool is_replaced(const void *sum, const void *term, clx_dtype dtype, bool is_min) {
  const enum order order = element_order(term, dtype, sum, dtype);
  if (order == UNORDERED)
    return isnan(load_part(term, dtype, 0));
  if (order == SAME && dtype_is_float(dtype))
    return (signbit(load_part(term, dtype, 0)) != 0) == is_min;
  return order == (is_min ? LESS : GREATER);
}

void element_reduce(void *sum, const void *term, clx_dtype dtype, clx_reduction reduction) {
  if (reduction != CLX_MIN && reduction != CLX_MAX)
    calculate(sum, term, dtype, reduction == CLX_PRODUCT);
  else if (is_replaced(sum, term, dtype, reduction == CLX_MIN))
    element_copy(sum, term, dtype);
  if (dtype == CLX_BOOL)
    store_integer(sum, dtype, load_integer(sum, dtype));
}

void element_identity(void *element, clx_dtype dtype, clx_reduction reduction) {
  const double value = reduction == CLX_MIN   ? INFINITY
                       : reduction == CLX_MAX ? -INFINITY
                                              : (double)(reduction == CLX_PRODUCT);
  element_convert(element, dtype, dtype == CLX_BOOL && value < 0 ? &(double){0} : &value, CLX_F64);
}

static integer floor_divide(integer value, integer divisor) {
  return value / divisor - (value % divisor < 0);
}

/* A term is split at 2^64, so that neither sum can wrap. */
void exact_add(struct exact_sum *sum, const void *term, clx_dtype dtype) {
  const integer value = load_integer(term, dtype);
  store_integer(&sum->high, CLX_I128, load_integer(&sum->high, CLX_I128) + (value >> 64));
  store_integer(&sum->low, CLX_I128, load_integer(&sum->low, CLX_I128) + (uint64_t)value);
}

void exact_mean(void *mean, clx_dtype dtype, const struct exact_sum *sum, int64_t count) {
  const integer high = load_integer(&sum->high, CLX_I128);
  const integer upper = floor_divide(high, count);
  const natural rest = ((natural)(high - upper * count) << 64) + (natural)load_integer(&sum->low, CLX_I128);
  store_integer(mean, dtype, (integer)((natural)upper * ((natural)1 << 64) + rest / (uint64_t)count));
}

/* An f32 quotient goes through a double unharmed for counts below 2^28. */
void element_divide(void *sum, clx_dtype dtype, int64_t count) {
  store_parts(sum, dtype, load_part(sum, dtype, 0) / (double)count, load_part(sum, dtype, 1) / (double)count);
}

bool element_matches(const void *a, const void *b, clx_dtype dtype) {
  const size_t size = element_size(part_dtype(dtype));
  for (size_t part = 0; part < (dtype_is_complex(dtype) ? 2 : 1); part++) {
    const bool are_nan =
        dtype_is_float(dtype) && isnan(load_part(a, dtype, part)) && isnan(load_part(b, dtype, part));
    if (!are_nan && memcmp((const char *)a + part * size, (const char *)b + part * size, size) != 0)
      return false;
  }
  return true;
}
