/* Times clindex as its users call it: from C. */
#include "reference.h"

/* Makes a call `count` times, and waits. */
clx_status repeat(clx_runtime *rt, const struct call *call, int count);

/* The same with 1 as its scalar. What it does not take may be NULL. */
clx_status repeat_call(clx_runtime *rt, clx_operation operation, const clx_tensor *dst, const clx_tensor *src,
                       int dim, const clx_tensor *index, int count);

/* The same for the predicate x < pivot. */
clx_status repeat_is_partitioned(clx_runtime *rt, const clx_tensor *result, const clx_tensor *src,
                                 double pivot, int count);

clx_status repeat(clx_runtime *rt, const struct call *call, int count) {
  clx_status status = CLX_OK;
  while (count-- > 0 && status == CLX_OK)
    status = library_call(rt, call);
  return status == CLX_OK ? clx_sync(rt) : status;
}

clx_status repeat_is_partitioned(clx_runtime *rt, const clx_tensor *result, const clx_tensor *src,
                                 double pivot, int count) {
  const struct call call = {.operation = CLX_OP_IS_PARTITIONED,
                            .total = *result,
                            .src = *src,
                            .comparison = CLX_LT,
                            .scalar = clx_float(pivot)};
  return repeat(rt, &call, count);
}

clx_status repeat_call(clx_runtime *rt, clx_operation operation, const clx_tensor *dst, const clx_tensor *src,
                       int dim, const clx_tensor *index, int count) {
  const clx_tensor none = {0};
  const struct call call = {.operation = operation,
                            .dst = *dst,
                            .src = src ? *src : none,
                            .index = index ? *index : none,
                            .dim = dim,
                            .scalar = clx_int(1)};
  return repeat(rt, &call, count);
}
