/* Arithmetic on single elements in plain C. It shares no code with the library. */
#ifndef CLINDEX_ELEMENT_H
#define CLINDEX_ELEMENT_H

#include <clindex.h>

/* Room for an element of any dtype. */
struct element {
  uint64_t words[2];
};

bool dtype_is_float(clx_dtype dtype); /* complex too */
bool dtype_is_complex(clx_dtype dtype);

void element_convert(void *dst, clx_dtype dst_dtype, const void *src, clx_dtype src_dtype);

/* sum += alpha * term, for any dtype but f16 and bf16. */
void element_add(void *sum, const void *alpha, const void *term, clx_dtype dtype);

/* Equal bits, or NaN in the same parts. */
bool element_matches(const void *a, const void *b, clx_dtype dtype);

#endif
