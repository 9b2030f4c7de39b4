/* Turns a comparison with any scalar into a range of keys, so that kernels compare only integers. */
#include "common/identity.h"
#include "tensor/filter.h"
#include "tensor/scalar.h"

enum order { BELOW, EQUAL, ABOVE, UNORDERED };

/* Keys are signed. */
struct range {
  struct wide low, high;
};

/* An element such that no other lies between it and the pivot, and how it compares with the pivot. Both zeros
 * are one element, and so are all the bytes that are true. */
struct nearest {
  struct range keys;
  enum order order;
};

static enum order compare_sizes(struct number a, struct number b) {
  if (a.significand == 0 || b.significand == 0)
    return a.significand ? ABOVE : b.significand ? BELOW : EQUAL;
  if (a.exponent == INFINITE_EXPONENT && b.exponent == INFINITE_EXPONENT)
    return EQUAL;
  const int a_room = LEADING_ZEROS(a.significand);
  const int b_room = LEADING_ZEROS(b.significand);
  const struct wide a_size = {a.significand << a_room, (u64)(a.exponent - a_room)};
  const struct wide b_size = {b.significand << b_room, (u64)(b.exponent - b_room)};
  return is_wide_below(a_size, b_size) ? BELOW : is_wide_below(b_size, a_size) ? ABOVE : EQUAL;
}

/* `element` is the pivot rounded or truncated, so their signs do not differ. */
static enum order compare(struct number element, struct number pivot) {
  if (pivot.is_nan)
    return UNORDERED;
  return pivot.negative ? compare_sizes(pivot, element) : compare_sizes(element, pivot);
}

static struct wide float_key(u64 bits, int size) {
  const u64 sign = (u64)1 << (8 * size - 1);
  return bits & sign ? (struct wide){~(bits ^ sign), ~(u64)0} : (struct wide){bits, 0};
}

static struct range all_keys(const struct dtype *dtype) {
  const int kind = dtype->kind == KIND_BOOL ? KIND_UNSIGNED : dtype->kind;
  const struct range ends = {extreme_of(kind, dtype->size, false), extreme_of(kind, dtype->size, true)};
  return kind < KIND_FLOAT
             ? ends
             : (struct range){float_key(ends.low.low, dtype->size), float_key(ends.high.low, dtype->size)};
}

static struct nearest nearest_integer(const struct dtype *dtype, clx_scalar pivot) {
  const struct range ends = {extreme_of(dtype->kind, dtype->size, false),
                             extreme_of(dtype->kind, dtype->size, true)};
  const struct wide whole = cx_scalar_whole(pivot);
  struct nearest nearest = {{whole, whole}, compare(number_from_wide(whole), cx_scalar_part(pivot, 0))};
  if (is_wide_below(whole, ends.low))
    nearest = (struct nearest){{ends.low, ends.low}, ABOVE};
  if (is_wide_below(ends.high, whole))
    nearest = (struct nearest){{ends.high, ends.high}, BELOW};
  if (dtype->kind == KIND_BOOL && nearest.keys.low.low)
    nearest.keys.high = all_keys(dtype).high;
  return nearest;
}

static struct nearest nearest_float(struct number pivot, int size, int fraction) {
  const u64 bits = number_to_float(pivot, 8 * size, fraction);
  const struct number element = number_from_float(bits, 8 * size, fraction);
  const struct range zeros = {{~(u64)0, ~(u64)0}, {0, 0}};
  const struct range keys = {float_key(bits, size), float_key(bits, size)};
  return (struct nearest){element.significand ? keys : zeros, compare(element, pivot)};
}

/* Returns false if no element passes. CLX_NE gives the range of CLX_EQ. */
static bool find_range(struct range *range, struct range all, struct nearest nearest,
                       clx_comparison comparison) {
  const struct wide one = {1, 0};
  const bool takes_lower = comparison == CLX_LT || comparison == CLX_LE;
  const bool takes_higher = comparison == CLX_GT || comparison == CLX_GE;
  const bool takes_equal = comparison != CLX_LT && comparison != CLX_GT;
  const bool takes_nearest = nearest.order == EQUAL   ? takes_equal
                             : nearest.order == BELOW ? takes_lower
                                                      : takes_higher;
  *range =
      (struct range){takes_lower ? all.low : nearest.keys.low, takes_higher ? all.high : nearest.keys.high};
  if (nearest.order == UNORDERED || takes_nearest)
    return nearest.order != UNORDERED;
  if (takes_lower) {
    range->high = subtract_wide(nearest.keys.low, one);
    return is_wide_below(all.low, nearest.keys.low);
  }
  range->low = add_wide(nearest.keys.high, one);
  return takes_higher && is_wide_below(nearest.keys.high, all.high);
}

/* Returns false if no element is equal to the pivot. The sign of a zero part is left out. */
static bool find_complex(struct predicate *predicate, clx_dtype dtype, clx_scalar pivot) {
  const int width = 4 * cx_dtype(dtype)->size;
  u64 keep[2];
  u64 bits[2];
  for (int part = 0; part < 2; part++) {
    const struct number number = cx_scalar_part(pivot, part);
    if (nearest_float(number, width / 8, cx_fraction(dtype)).order != EQUAL)
      return false;
    keep[part] = ~(u64)0 >> (64 - width + (number.significand == 0));
    bits[part] = number_to_float(number, width, cx_fraction(dtype)) & keep[part];
  }
  predicate->keep = width == 64 ? (struct wide){keep[0], keep[1]} : (struct wide){keep[0] | keep[1] << 32, 0};
  predicate->low = width == 64 ? (struct wide){bits[0], bits[1]} : (struct wide){bits[0] | bits[1] << 32, 0};
  return true;
}

static bool find_real(struct predicate *predicate, clx_dtype dtype, clx_comparison comparison,
                      clx_scalar pivot) {
  const struct dtype *about = cx_dtype(dtype);
  predicate->is_float = about->kind >= KIND_FLOAT;
  const struct nearest nearest =
      predicate->is_float ? nearest_float(cx_scalar_part(pivot, 0), about->size, cx_fraction(dtype))
                          : nearest_integer(about, pivot);
  struct range range;
  const bool has_any = find_range(&range, all_keys(about), nearest, comparison);
  predicate->low = range.low;
  predicate->span = subtract_wide(range.high, range.low);
  return has_any;
}

clx_status cx_make_predicate(struct predicate *predicate, clx_dtype dtype, clx_comparison comparison,
                             clx_scalar pivot) {
  const struct wide all = {~(u64)0, ~(u64)0};
  const bool is_complex = cx_dtype(dtype)->kind == KIND_COMPLEX;
  if ((unsigned)comparison > CLX_GT)
    return REFUSE("comparison is %d, which is no clx_comparison", (int)comparison);
  if (is_complex && comparison != CLX_EQ && comparison != CLX_NE)
    return REFUSE("src has dtype %s, which has no order, so comparison must be CLX_EQ or CLX_NE",
                  clx_dtype_name(dtype));
  TRY(cx_check_scalar(pivot, dtype, "pivot"));
  *predicate = (struct predicate){.keep = all, .is_inverted = comparison == CLX_NE};
  if (!(is_complex ? find_complex(predicate, dtype, pivot)
                   : find_real(predicate, dtype, comparison, pivot))) {
    predicate->span = all;
    predicate->is_inverted = !predicate->is_inverted;
  }
  return CLX_OK;
}
