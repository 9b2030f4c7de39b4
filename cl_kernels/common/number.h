/* Exact conversion between wide integers and any float format, in integer arithmetic. The host converts
 * scalars with it, and kernels the pairs of dtypes that a cast would round twice or cannot name. */
#ifndef CLINDEX_NUMBER_H
#define CLINDEX_NUMBER_H

#include "common/shared.h"

/* Two's complement. */
struct wide {
  u64 low, high;
};

/* ±significand × 2^exponent. The lowest bit also stands for any bits that were cut off below it. */
struct number {
  bool negative, is_nan;
  int exponent;
  u64 significand;
};

enum { F16_FRACTION = 10, BF16_FRACTION = 7, F32_FRACTION = 23, F64_FRACTION = 52, INFINITE_EXPONENT = 2048 };

/* Of a float, or of each part of a complex number; 0 for other kinds. */
static inline int fraction_of(int kind, int size) {
  const int part = kind == KIND_COMPLEX ? size / 2 : size;
  if (kind < KIND_FLOAT || kind == KIND_BFLOAT)
    return kind == KIND_BFLOAT ? BF16_FRACTION : 0;
  return part == 2 ? F16_FRACTION : part == 4 ? F32_FRACTION : F64_FRACTION;
}

static inline u64 infinity_bits(int width, int fraction) {
  return (((u64)1 << (width - 1 - fraction)) - 1) << fraction;
}

static inline struct wide add_wide(struct wide a, struct wide b) {
  struct wide sum = {a.low + b.low, a.high + b.high + (a.low + b.low < a.low)};
  return sum;
}

static inline struct wide subtract_wide(struct wide a, struct wide b) {
  struct wide difference = {a.low - b.low, a.high - b.high - (a.low < b.low)};
  return difference;
}

static inline bool is_wide_below(struct wide a, struct wide b) {
  return a.high == b.high ? a.low < b.low : (i64)a.high < (i64)b.high;
}

static inline struct wide negate_wide(struct wide value) {
  struct wide result = {0 - value.low, ~value.high + (value.low == 0)};
  return result;
}

static inline struct number number_from_wide(struct wide value) {
  struct number result = {value.high >> 63 != 0, false, 0, 0};
  struct wide size = result.negative ? negate_wide(value) : value;
  result.significand = size.low;
  if (size.high) {
    int room = LEADING_ZEROS(size.high);
    result.exponent = 64 - room;
    result.significand = size.high << room | (size.low >> 1) >> (63 - room) | (size.low << room != 0);
  }
  return result;
}

/* From the bits of a float that is `width` bits wide, `fraction` of them after the point. */
static inline struct number number_from_float(u64 bits, int width, int fraction) {
  int top = (1 << (width - 1 - fraction)) - 1;
  int biased = (int)(bits >> fraction) & top;
  u64 rest = bits & (((u64)1 << fraction) - 1);
  struct number result = {bits >> (width - 1) != 0, biased == top && rest != 0,
                          (biased ? biased : 1) - top / 2 - fraction, rest | (u64)(biased != 0) << fraction};
  if (biased == top)
    result.exponent = INFINITE_EXPONENT;
  return result;
}

/* The bits of the nearest such float; ties go to even. */
static inline u64 number_to_float(struct number value, int width, int fraction) {
  int top = (1 << (width - 1 - fraction)) - 1;
  u64 sign = (u64)value.negative << (width - 1);
  u64 infinity = infinity_bits(width, fraction);
  if (value.is_nan)
    return sign | infinity | ((u64)1 << fraction) / 2;
  if (value.significand == 0)
    return sign;
  int room = LEADING_ZEROS(value.significand);
  u64 significand = value.significand << room;
  int biased = value.exponent + 63 - room + top / 2;
  if (biased >= top)
    return sign | infinity;
  int dropped = 63 - fraction + (biased < 1 ? 1 - biased : 0);
  if (dropped > 64)
    return sign;
  u64 kept = (significand >> 1) >> (dropped - 1);
  u64 rest = significand << (64 - dropped);
  kept += (rest | (kept & 1)) > (u64)1 << 63;
  /* The leading bit, and a carry out of the fraction, add themselves to the exponent. */
  return sign | (((u64)(biased < 1 ? 0 : biased - 1) << fraction) + kept);
}

/* Truncates and saturates; NaN gives 0. */
static inline struct wide number_to_wide(struct number value) {
  struct wide size = {0, 0};
  if (value.is_nan || value.significand == 0 || value.exponent <= -64)
    return size;
  if (value.exponent > 127 || value.exponent + 64 - LEADING_ZEROS(value.significand) > 127) {
    struct wide most = {~(u64)0, ~(u64)0 >> 1};
    struct wide least = {0, (u64)1 << 63};
    return value.negative ? least : most;
  }
  if (value.exponent <= 0) {
    size.low = value.significand >> -value.exponent;
  } else if (value.exponent < 64) {
    size.low = value.significand << value.exponent;
    size.high = value.significand >> (64 - value.exponent);
  } else {
    size.high = value.significand << (value.exponent - 64);
  }
  return value.negative ? negate_wide(size) : size;
}

#endif
