/* Compiling ahead of the first call. */
#include "runtime/runtime.h"

static const struct {
  unsigned operations;
  int combine;
} uses[] = {
    {CLX_OP_COPY | CLX_OP_INDEX_SELECT | CLX_OP_INDEX_COPY, COMBINE_ASSIGN},
    {CLX_OP_FILL | CLX_OP_INDEX_FILL, COMBINE_FILL},
    {CLX_OP_INDEX_ADD, COMBINE_ADD},
};

static clx_status warm_up(clx_runtime *rt, int combine, clx_dtype dst, clx_dtype src) {
  struct plan plan;
  cx_begin_plan(&plan, &rt->limits, &rt->settings.plan);
  TRY(cx_plan_warm_up(&plan, combine, dst, src));
  return cx_execute(rt, &plan);
}

clx_status clx_warm_up(clx_runtime *rt, unsigned operations, clx_dtype dtype) {
  enum { USES = sizeof uses / sizeof *uses };
  TRY(cx_begin(__func__, rt));
  TRY(cx_check_dtype(dtype, "the data"));
  unsigned unknown = operations;
  for (int at = 0; at < USES; at++)
    unknown &= ~uses[at].operations;
  if (unknown)
    return REFUSE("operations is 0x%x, of which 0x%x is no clx_operation", operations, unknown);
  for (int at = 0; at < USES; at++)
    if (operations & uses[at].operations)
      TRY(warm_up(rt, uses[at].combine, dtype, dtype));
  return CLX_OK;
}

clx_status clx_warm_up_conversion(clx_runtime *rt, clx_dtype dst, clx_dtype src) {
  TRY(cx_begin(__func__, rt));
  TRY(cx_check_dtype(dst, "dst"));
  TRY(cx_check_dtype(src, "src"));
  TRY(cx_check_conversion(dst, src));
  return warm_up(rt, COMBINE_ASSIGN, dst, src);
}
