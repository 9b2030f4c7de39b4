/* convert_element: one element from SRC's dtype to DST's, rounded once. Complex goes part by part. */
#ifndef CLINDEX_CONVERT_CL
#define CLINDEX_CONVERT_CL

#include "common/half.cl"

#define SRC_IS_FLOAT (SRC_KIND >= KIND_FLOAT)
#define SRC_WIDTH (SRC_SIZE * (SRC_KIND == KIND_COMPLEX ? 4 : 8))
#define DST_WIDTH (DST_SIZE * (DST_KIND == KIND_COMPLEX ? 4 : 8))

/* `value_of` gives a source part as a type of the language that holds it exactly, and `wide_of` an integer
 * as 128 bits. */
#if SRC_WIDTH == 128
typedef struct wide part_t;
#define wide_of(part) (part)
#else
#if SRC_WIDTH == 64
typedef ulong part_t;
#else
typedef uint part_t;
#endif
#if SRC_IS_FLOAT && SRC_WIDTH == 64
typedef double value_t;
#define value_of as_double
#elif SRC_IS_FLOAT
typedef float value_t;
#if SRC_WIDTH == 32
#define value_of as_float
#else
#define value_of(part) widen_src((ushort)(part))
#endif
#else
#if SRC_KIND == KIND_BOOL
#define value_of(part) ((int)((part) != 0))
#elif SRC_KIND == KIND_SIGNED
#define value_of(part) ((JOIN(SIGNED_, SRC_SIZE))(part))
#else
#define value_of(part) (part)
#endif
INLINE struct wide wide_of(part_t part) {
  struct wide result = {(ulong)value_of(part),
                        SRC_KIND == KIND_SIGNED ? (ulong)((long)value_of(part) >> 63) : 0};
  return result;
}
#endif
#endif

INLINE struct number number_of(part_t part) {
#if SRC_IS_FLOAT
  return number_from_float(part, SRC_WIDTH, fraction_of(SRC_KIND, SRC_SIZE));
#else
  return number_from_wide(wide_of(part));
#endif
}

#if DST_KIND == KIND_BOOL

INLINE dst_t convert_element(src_t element) {
#if SRC_IS_FLOAT
  return (element & (((src_t)1 << (SRC_WIDTH - 1)) - 1)) != 0;
#else
  struct wide value = wide_of(element);
  return (value.low | value.high) != 0;
#endif
}

#elif DST_KIND < KIND_FLOAT

INLINE dst_t convert_element(src_t element) {
#if !SRC_IS_FLOAT
  return dst_bits(wide_of(element));
#elif DST_WIDTH == 128
  return number_to_wide(number_of(element));
#else
  /* The bounds are powers of two, which floats hold exactly. */
  const bool is_signed = DST_KIND == KIND_SIGNED;
  const dst_t sign = (dst_t)((dst_t)1 << (DST_WIDTH - 1));
  const value_t above = (value_t)sign * (is_signed ? 1 : 2);
  const value_t least = is_signed ? -above : 0;
  value_t value = value_of(element);
  value_t inside = value > least && value < above ? value : value <= least ? least : 0;
#if DST_WIDTH == 64
  dst_t truncated = is_signed ? (dst_t)(long)inside : (dst_t)inside;
#else
  dst_t truncated = is_signed || DST_WIDTH < 32 ? (dst_t)(int)inside : (dst_t)inside;
#endif
  return value >= above ? (dst_t)(is_signed ? sign - 1 : -1) : truncated;
#endif
}

#else

INLINE ulong convert_part(part_t part) {
  /* Going through f32 is safe where it holds the value, or where the value is too large for f16 anyway. */
#if SRC_WIDTH == 128 || (DST_KIND == KIND_BFLOAT && SRC_WIDTH > (SRC_IS_FLOAT ? 32 : 16))
  return number_to_float(number_of(part), DST_WIDTH, fraction_of(DST_KIND, DST_SIZE));
#elif DST_WIDTH == 16 && SRC_IS_FLOAT && SRC_WIDTH == 64
  /* What f32 has no room for only has to show as an odd last bit. */
  const ulong spare = (1UL << (F64_FRACTION - F32_FRACTION)) - 1;
  return narrow_dst((float)as_double((part & ~spare) | (part & spare ? spare + 1 : 0)));
#elif DST_WIDTH == 16
  return narrow_dst((float)value_of(part));
#elif DST_WIDTH == 32
  return as_uint((float)value_of(part));
#else
  return as_ulong((double)value_of(part));
#endif
}

INLINE dst_t convert_element(src_t element) {
#if SRC_KIND != KIND_COMPLEX
  struct wide parts = {convert_part(element), 0};
#elif SRC_SIZE == 16
  struct wide parts = {convert_part(element.low), convert_part(element.high)};
#else
  struct wide parts = {convert_part((uint)element), convert_part((uint)(element >> 32))};
#endif
#if DST_KIND == KIND_COMPLEX && DST_SIZE == 8
  parts.low |= parts.high << 32;
#endif
  return dst_bits(parts);
}

#endif

#endif
