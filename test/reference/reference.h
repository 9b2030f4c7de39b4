/* Every operation as a serial loop over host memory. The tests and the sweep's check compare with it. */
#ifndef CLINDEX_REFERENCE_H
#define CLINDEX_REFERENCE_H

#include "element.h"

/* A call that the library would accept. Views that it does not take are zeroed. */
struct call {
  clx_operation operation;
  clx_tensor dst, src, index;
  int dim; /* not negative */
  clx_scalar scalar;
  struct element value; /* the same, in dst's dtype; as f32 for a sum of f16 or bf16 */
  bool has_padding;
  int64_t padding;
};

/* The memory that stands for each view's buffer. That of dst must be apart from the others. */
struct memory {
  void *dst;
  const void *src, *index;
};

/* Returns the lowest position of a bad index, or -1. */
int64_t reference_call(const struct call *call, struct memory memory);

/* The same call, to the library. */
clx_status library_call(clx_runtime *rt, const struct call *call);

/* Sets scalar and value, for the call's operation and dtype. */
void set_call_value(struct call *call, double value);

int64_t element_count(const clx_tensor *tensor);

/* One past the highest offset, or 0 if there are no elements. */
int64_t view_end(const clx_tensor *tensor);

#endif
