/* What lets one header be both C and OpenCL C. */
#ifndef CLINDEX_SHARED_H
#define CLINDEX_SHARED_H

#ifdef __OPENCL_C_VERSION__
typedef int i32;
typedef uint u32;
typedef long i64;
typedef ulong u64;
#define LEADING_ZEROS(x) ((int)clz(x))
#else
#include <stdbool.h>
#include <stdint.h>
typedef int32_t i32;
typedef uint32_t u32;
typedef int64_t i64;
typedef uint64_t u64;
#define LEADING_ZEROS(x) __builtin_clzll(x)
#endif

/* The kinds of dtype, and the ways to combine an element with its destination. Kernels test them in #if. */
#define KIND_BOOL 1
#define KIND_SIGNED 2
#define KIND_UNSIGNED 3
#define KIND_FLOAT 4
#define KIND_BFLOAT 5
#define KIND_COMPLEX 6

#define COMBINE_ASSIGN 1
#define COMBINE_FILL 2
/* From here on they are reductions, and up to the mean arithmetic. */
#define COMBINE_ADD 3 /* with a factor */
#define COMBINE_SUM 4 /* without one, which only complex numbers can tell from a factor of 1 */
#define COMBINE_PRODUCT 5
#define COMBINE_MEAN 6
#define COMBINE_MIN 7
#define COMBINE_MAX 8

enum { LINE_BYTES = 64 };

/* The most elements of a row whose sums the CPU family holds at once. */
enum { SUMMED_ROW = 512 };

/* For count >= 0 and size > 0. */
static inline i64 divide_up(i64 count, i64 size) {
  return count > 0 ? (count - 1) / size + 1 : 0;
}

#endif
