/* The division that ends a mean: correctly rounded for floats, and for integers the floor, of a sum that has
 * room not to wrap. */
#ifndef CLINDEX_MEAN_CL
#define CLINDEX_MEAN_CL

#include "common/arithmetic.cl"

/* A word of a long division, which goes on from `remainder`. The divisor is below 2^63. */
INLINE ulong divide_word(ulong word, ulong divisor, ulong *remainder) {
  ulong quotient = 0;
#pragma unroll 1
  for (ulong bit = 1UL << 63; bit; bit >>= 1) {
    *remainder = 2 * *remainder + ((word & bit) != 0);
    quotient |= *remainder >= divisor ? bit : 0;
    *remainder -= *remainder >= divisor ? divisor : 0;
  }
  return quotient;
}

/* Leaves the quotient, and returns the remainder. `top` is the number's third word, and below the divisor. */
INLINE ulong divide_wide(struct wide *number, ulong top, ulong divisor) {
  number->high = divide_word(number->high, divisor, &top);
  number->low = divide_word(number->low, divisor, &top);
  return top;
}

#if DST_KIND < KIND_FLOAT

typedef struct {
  struct wide rest;
  ulong top;
} sum_t;

INLINE sum_t to_sum(src_t element) {
#if DST_SIZE == 16
  const sum_t sum = {element, 0 - (element.high >> 63)};
#else
  const ulong low = DST_KIND == KIND_SIGNED ? (ulong)(long)(JOIN(SIGNED_, DST_SIZE))element : element;
  const ulong sign = DST_KIND == KIND_SIGNED ? 0 - (low >> 63) : 0;
  const sum_t sum = {{low, sign}, sign};
#endif
  return sum;
}

INLINE sum_t add_term(sum_t sum, src_t element, struct wide alpha) {
  const sum_t term = to_sum(element);
  const struct wide rest = add_wide(sum.rest, term.rest);
  const bool carries = rest.high == sum.rest.high ? rest.low < sum.rest.low : rest.high < sum.rest.high;
  const sum_t result = {rest, sum.top + term.top + carries};
  return result;
}

/* The floor of a negative quotient is ~(~sum / count). */
INLINE dst_t from_sum(sum_t sum, ulong count) {
  const ulong sign = 0 - (sum.top >> 63);
  sum_t size = {{sum.rest.low ^ sign, sum.rest.high ^ sign}, sum.top ^ sign};
  if (size.rest.high | size.top)
    divide_wide(&size.rest, size.top, count);
  else
    size.rest.low /= count;
  const struct wide quotient = {size.rest.low ^ sign, size.rest.high ^ sign};
  return dst_bits(quotient);
}

#else

/* Whether the device's own division of an f32 by this count is right. That of an f64 always is. */
INLINE bool divides_f32(ulong count) {
#ifdef DIVIDES_EXACTLY
  return count <= 1 << 24;
#else
  return false;
#endif
}

INLINE float divide_f32(float sum, ulong count) {
  if (divides_f32(count))
    return sum / (float)count;
  const struct number number = number_from_float(as_uint(sum), 32, F32_FRACTION);
  if (number.exponent == INFINITE_EXPONENT)
    return sum;
  enum { SHIFT = 100 };
  struct wide scaled = {0, number.significand << (SHIFT - 64)};
  const bool is_inexact = divide_wide(&scaled, 0, count) != 0;
  scaled.low |= is_inexact;
  struct number quotient = number_from_wide(scaled);
  quotient.negative = number.negative;
  quotient.exponent += number.exponent - SHIFT;
  return as_float((uint)number_to_float(quotient, 32, F32_FRACTION));
}

INLINE dst_t from_sum(sum_t sum, ulong count) {
#if DST_KIND == KIND_COMPLEX && DST_SIZE == 8
  return bits_of((float2)(divide_f32(parts_of(sum).x, count), divide_f32(parts_of(sum).y, count)));
#elif DST_KIND == KIND_COMPLEX
  return bits_of(parts_of(sum) / (double)count);
#elif DST_SIZE == 8
  return sum / (double)count;
#else
  return to_element(divide_f32(sum, count));
#endif
}

#endif

#endif
