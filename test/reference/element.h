/* Arithmetic on single elements in plain C. It shares no code with the library. */
#ifndef CLINDEX_ELEMENT_H
#define CLINDEX_ELEMENT_H

#include <clindex.h>
#include <string.h>

/* Room for an element of any dtype. */
struct element {
  uint64_t words[2];
};

/* These two are inline, and copy a constant size, because a sweep spends much of its time in them. */
static inline size_t element_size(clx_dtype dtype) {
  static const unsigned char sizes[] = {
      [CLX_BOOL] = 1, [CLX_I8] = 1,  [CLX_U8] = 1,  [CLX_I16] = 2,   [CLX_U16] = 2, [CLX_I32] = 4,
      [CLX_U32] = 4,  [CLX_I64] = 8, [CLX_U64] = 8, [CLX_I128] = 16, [CLX_F16] = 2, [CLX_BF16] = 2,
      [CLX_F32] = 4,  [CLX_F64] = 8, [CLX_C64] = 8, [CLX_C128] = 16};
  return sizes[dtype];
}

static inline void element_copy(void *to, const void *from, clx_dtype dtype) {
  const size_t size = element_size(dtype);
  if (size == 4)
    memcpy(to, from, 4);
  else if (size == 8)
    memcpy(to, from, 8);
  else if (size == 1)
    memcpy(to, from, 1);
  else if (size == 2)
    memcpy(to, from, 2);
  else
    memcpy(to, from, 16);
}

bool dtype_is_float(clx_dtype dtype); /* complex too */
bool dtype_is_complex(clx_dtype dtype);

void element_convert(void *dst, clx_dtype dst_dtype, const void *src, clx_dtype src_dtype);

/* Exact. Complex numbers whose imaginary parts differ are unordered. */
enum order { LESS, SAME, GREATER, UNORDERED };
enum order element_order(const void *a, clx_dtype a_dtype, const void *b, clx_dtype b_dtype);

/* One step of a reduction, where a mean is a sum. Sums and products do not take f16 and bf16. */
void element_reduce(void *sum, const void *term, clx_dtype dtype, clx_reduction reduction);
void element_identity(void *element, clx_dtype dtype, clx_reduction reduction);

/* The end of a mean of floats. */
void element_divide(void *sum, clx_dtype dtype, int64_t count);

/* The mean of integers. Zero the sum to begin. */
struct exact_sum {
  struct element high, low;
};
void exact_add(struct exact_sum *sum, const void *term, clx_dtype dtype);
void exact_mean(void *mean, clx_dtype dtype, const struct exact_sum *sum, int64_t count);

/* Equal bits, or NaN in the same parts. */
bool element_matches(const void *a, const void *b, clx_dtype dtype);

#endif
