/* Times clindex as its users call it: from C. */
#include "reference.h"

/* Makes a call, with 1 as its scalar, `count` times, and waits. What it does not take may be NULL. */
clx_status repeat_call(clx_runtime *rt, clx_operation operation, const clx_tensor *dst, const clx_tensor *src,
                       int dim, const clx_tensor *index, int count);

clx_status repeat_call(clx_runtime *rt, clx_operation operation, const clx_tensor *dst, const clx_tensor *src,
                       int dim, const clx_tensor *index, int count) {
  const clx_tensor none = {0};
  const struct call call = {.operation = operation,
                            .dst = *dst,
                            .src = src ? *src : none,
                            .index = index ? *index : none,
                            .dim = dim,
                            .scalar = clx_int(1)};
  clx_status status = CLX_OK;
  while (count-- > 0 && status == CLX_OK)
    status = library_call(rt, &call);
  return status == CLX_OK ? clx_sync(rt) : status;
}
