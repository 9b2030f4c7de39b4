/* The element types of a program, from its build options: COMBINE, and KIND and SIZE for DST and SRC. */
#ifndef CLINDEX_TYPES_CL
#define CLINDEX_TYPES_CL

#include "common/number.h"

#pragma OPENCL FP_CONTRACT OFF
#ifdef USES_F64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)

/* Loops that are compiled apart get the registers to themselves, and compile sooner. */
#define INLINE static inline __attribute__((always_inline))
#if defined(__clang__) && defined(__AVX512F__)
#define OUTLINE static __attribute__((noinline, min_vector_width(512)))
#else
#define OUTLINE static __attribute__((noinline))
#endif

#define BITS_1 uchar
#define BITS_2 ushort
#define BITS_4 uint
#define BITS_8 ulong
#define BITS_16 struct wide
#define SIGNED_1 char
#define SIGNED_2 short
#define SIGNED_4 int
#define SIGNED_8 long
#define FLOAT_4 float
#define FLOAT_8 double

#define SAME_DTYPE (DST_KIND == SRC_KIND && DST_SIZE == SRC_SIZE)

#define REDUCES (COMBINE >= COMBINE_ADD)
#define CALCULATES (REDUCES && COMBINE <= COMBINE_MEAN)
#define SRC_IS_HALF (SRC_SIZE == 2 && SRC_KIND >= KIND_FLOAT)

/* What a program cannot be asked for need not be compiled. A conversion has no index. */
#define MAY_INDEX (COMBINE != COMBINE_ASSIGN || SAME_DTYPE)

/* Data is held as unsigned integers, so that moving it changes no bit and needs no extension. */
#if CALCULATES && DST_KIND == KIND_FLOAT && DST_SIZE >= 4
#define DST_TYPE JOIN(FLOAT_, DST_SIZE)
#else
#define DST_TYPE JOIN(BITS_, DST_SIZE)
#endif
#if SAME_DTYPE
#define SRC_TYPE DST_TYPE
#else
#define SRC_TYPE JOIN(BITS_, SRC_SIZE)
#endif

typedef DST_TYPE dst_t;
typedef SRC_TYPE src_t;

/* The low bits of a 128-bit value, as an element. */
INLINE dst_t dst_bits(struct wide value) {
#if DST_SIZE == 16
  return value;
#elif CALCULATES && DST_KIND == KIND_FLOAT && DST_SIZE >= 4
  return JOIN(as_, DST_TYPE)((JOIN(BITS_, DST_SIZE))value.low);
#else
  return (JOIN(BITS_, DST_SIZE))value.low;
#endif
}

#endif
