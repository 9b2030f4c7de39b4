#include "tensor/scalar.h"

#include "tensor/dtype.h"

#include <stdio.h>
#include <string.h>

/* An integer's bits are its low and high words. A float's are its real and imaginary parts. */
enum { SCALAR_INTEGER = 1, SCALAR_FLOAT };

clx_scalar clx_int128(int64_t high, uint64_t low) {
  return (clx_scalar){SCALAR_INTEGER, {low, (uint64_t)high}};
}

clx_scalar clx_int(int64_t value) {
  return clx_int128(value < 0 ? -1 : 0, (uint64_t)value);
}

clx_scalar clx_uint(uint64_t value) {
  return clx_int128(0, value);
}

clx_scalar clx_complex(double real, double imag) {
  const double parts[] = {real, imag};
  clx_scalar scalar = {SCALAR_FLOAT, {0}};
  memcpy(scalar.bits, parts, sizeof parts);
  return scalar;
}

clx_scalar clx_float(double value) {
  return clx_complex(value, 0);
}

static clx_status refuse_scalar(clx_scalar scalar, clx_dtype dtype, const char *name) {
  char text[64];
  double parts[2];
  memcpy(parts, scalar.bits, sizeof parts);
  if (scalar.kind == SCALAR_FLOAT && parts[1] != 0)
    snprintf(text, sizeof text, "%.17g%+.17gi", parts[0], parts[1]);
  else if (scalar.kind == SCALAR_FLOAT)
    snprintf(text, sizeof text, "%.17g", parts[0]);
  else if (scalar.bits[1] == 0)
    snprintf(text, sizeof text, "%" PRIu64, scalar.bits[0]);
  else if (scalar.bits[1] == UINT64_MAX && scalar.bits[0] >> 63)
    snprintf(text, sizeof text, "%" PRId64, (int64_t)scalar.bits[0]);
  else
    snprintf(text, sizeof text, "%" PRId64 " * 2^64 + %" PRIu64, (int64_t)scalar.bits[1], scalar.bits[0]);
  return REFUSE("%s is %s, which %s cannot hold exactly", name, text, cx_dtype(dtype)->name);
}

/* Whether a scalar's real part is an integer of at most 128 bits. */
static bool to_integer(struct wide *value, clx_scalar scalar) {
  *value = cx_scalar_whole(scalar);
  if (scalar.kind == SCALAR_INTEGER)
    return true;
  const bool saturated = value->low == UINT64_MAX && value->high == INT64_MAX;
  const bool is_zero = scalar.bits[0] << 1 == 0;
  return is_zero ||
         (!saturated && number_to_float(number_from_wide(*value), 64, F64_FRACTION) == scalar.bits[0]);
}

static bool holds_integer(const struct dtype *dtype, struct wide value) {
  const int width = dtype->kind == KIND_BOOL ? 1 : 8 * dtype->size;
  if (width == 128)
    return true;
  if (dtype->kind != KIND_SIGNED)
    return value.high == 0 && value.low >> (width - 1) <= 1;
  const uint64_t sign = 0 - (value.high >> 63);
  return value.high == sign && (value.low ^ sign) >> (width - 1) == 0;
}

struct number cx_scalar_part(clx_scalar scalar, int part) {
  if (scalar.kind == SCALAR_FLOAT)
    return number_from_float(scalar.bits[part], 64, F64_FRACTION);
  return number_from_wide(part ? (struct wide){0, 0} : cx_scalar_whole(scalar));
}

struct wide cx_scalar_whole(clx_scalar scalar) {
  return scalar.kind == SCALAR_FLOAT ? number_to_wide(cx_scalar_part(scalar, 0))
                                     : (struct wide){scalar.bits[0], scalar.bits[1]};
}

static uint64_t float_part(clx_scalar scalar, int part, int width, int fraction) {
  return scalar.kind == SCALAR_FLOAT && width == 64
             ? scalar.bits[part]
             : number_to_float(cx_scalar_part(scalar, part), width, fraction);
}

clx_status cx_check_scalar(clx_scalar scalar, clx_dtype dtype, const char *name) {
  if (scalar.kind != SCALAR_INTEGER && scalar.kind != SCALAR_FLOAT)
    return REFUSE("%s was not made by clx_int, clx_uint, clx_int128, clx_float or clx_complex", name);
  if (cx_dtype(dtype)->kind != KIND_COMPLEX && scalar.kind == SCALAR_FLOAT && scalar.bits[1] << 1 != 0)
    return refuse_scalar(scalar, dtype, name);
  return CLX_OK;
}

clx_status cx_scalar_bits(struct wide *bits, clx_scalar scalar, clx_dtype dtype, const char *name) {
  const struct dtype *about = cx_dtype(dtype);
  TRY(cx_check_scalar(scalar, dtype, name));
  if (about->kind == KIND_COMPLEX) {
    const int width = 4 * about->size;
    *bits = (struct wide){float_part(scalar, 0, width, cx_fraction(dtype)),
                          float_part(scalar, 1, width, cx_fraction(dtype))};
    if (width == 32)
      *bits = (struct wide){bits->low | bits->high << 32, 0};
    return CLX_OK;
  }
  if (cx_fraction(dtype))
    *bits = (struct wide){float_part(scalar, 0, 8 * about->size, cx_fraction(dtype)), 0};
  else if (!to_integer(bits, scalar) || !holds_integer(about, *bits))
    return refuse_scalar(scalar, dtype, name);
  return CLX_OK;
}
