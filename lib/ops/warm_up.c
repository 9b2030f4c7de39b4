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

clx_status clx_warm_up(clx_runtime *rt, unsigned operations, clx_dtype dtype) {
  TRY(cx_begin(__func__, rt));
  TRY(cx_check_dtype(dtype, "the data"));
  struct plan plan;
  cx_begin_plan(&plan, &rt->limits, &rt->settings.plan);
  unsigned unknown = operations;
  for (size_t at = 0; at < sizeof uses / sizeof *uses; at++) {
    if (operations & uses[at].operations)
      TRY(cx_plan_warm_up(&plan, uses[at].combine, dtype, dtype));
    unknown &= ~uses[at].operations;
  }
  if (unknown)
    return REFUSE("operations is 0x%x, of which 0x%x is no clx_operation", operations, unknown);
  return cx_execute(rt, &plan);
}

clx_status clx_warm_up_conversion(clx_runtime *rt, clx_dtype dst, clx_dtype src) {
  TRY(cx_begin(__func__, rt));
  TRY(cx_check_dtype(dst, "dst"));
  TRY(cx_check_dtype(src, "src"));
  TRY(cx_check_conversion(dst, src));
  struct plan plan;
  cx_begin_plan(&plan, &rt->limits, &rt->settings.plan);
  TRY(cx_plan_warm_up(&plan, COMBINE_ASSIGN, dst, src));
  return cx_execute(rt, &plan);
}
