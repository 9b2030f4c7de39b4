/* f16 and bf16 to and from f32, without branches so that loops of them become vector code. Widening and then
 * narrowing gives back every bit, of a signalling NaN too, which vload_half does not promise. */
#ifndef CLINDEX_HALF_CL
#define CLINDEX_HALF_CL

#include "common/types.cl"

enum { F32_INFINITY = 0x7f800000, F32_MAGNITUDE = 0x7fffffff };

INLINE float widen_bf16(ushort bits) {
  return as_float((uint)bits << 16);
}

INLINE ushort narrow_bf16(float value) {
  uint bits = as_uint(value);
  uint rounded = (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  uint nan = bits >> 16 | (bits & 0x7f0000 ? 0 : 0x40);
  return (ushort)((bits & F32_MAGNITUDE) > F32_INFINITY ? nan : rounded);
}

/* The difference between the two formats' exponent biases, in f32's exponent field. */
enum { F16_REBIAS = (127 - 15) << 23 };

INLINE float widen_f16(ushort bits) {
  uint size = bits & 0x7fffU;
  uint normal = (size << 13) + (size >= 0x7c00 ? 2 * F16_REBIAS : F16_REBIAS);
  uint subnormal = as_uint((float)(int)size * 0x1p-24F);
  return as_float((size < 0x400 ? subnormal : normal) | (bits & 0x8000U) << 16);
}

INLINE ushort narrow_f16(float value) {
  uint size = as_uint(value) & F32_MAGNITUDE;
  uint normal = (size - F16_REBIAS + 0xfff + (size >> 13 & 1)) >> 13;
  /* Beside 0.5, an f32's last place is worth an f16 subnormal's, so the sum does the rounding. */
  uint subnormal = as_uint(as_float(size) + 0.5F) - as_uint(0.5F);
  uint payload = size >> 13 & 0x3ff;
  uint finite = size < as_uint(0x1p-14F) ? subnormal : normal < 0x7c00 ? normal : 0x7c00;
  uint nan = 0x7c00 | (payload ? payload : 0x200);
  return (ushort)((size > F32_INFINITY ? nan : finite) | (as_uint(value) >> 16 & 0x8000));
}

#if SRC_KIND == KIND_BFLOAT
#define widen_src widen_bf16
#else
#define widen_src widen_f16
#endif
#if DST_KIND == KIND_BFLOAT
#define narrow_dst narrow_bf16
#else
#define narrow_dst narrow_f16
#endif

#endif
