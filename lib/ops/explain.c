/* Plans a call without making it. */
#include "ops/describe.h"
#include "runtime/runtime.h"

static clx_status describe(struct move *move, clx_operation operation, const clx_tensor *dst,
                           const clx_tensor *src, int dim, const clx_tensor *index) {
  switch (operation) {
  case CLX_OP_COPY:
  case CLX_OP_FILL:
    return cx_describe_copy(move, operation, dst, src);
  case CLX_OP_INDEX_SELECT:
  case CLX_OP_INDEX_COPY:
  case CLX_OP_INDEX_ADD:
  case CLX_OP_INDEX_FILL:
    return cx_describe_indexed(move, operation, dst, src, dim, index);
  default:
    if (clx_operation_name(operation))
      return FAIL(CLX_ERROR_UNSUPPORTED, "%s is explained by clx_options.logs_plans",
                  clx_operation_name(operation));
    return REFUSE("operation is 0x%x, which is no clx_operation", (unsigned)operation);
  }
}

clx_status clx_explain(clx_runtime *rt, clx_explanation *explanation, clx_operation operation,
                       const clx_tensor *dst, const clx_tensor *src, int dim, const clx_tensor *index) {
  struct move move;
  clx_explanation own = {.size = sizeof own};
  TRY(cx_begin(__func__, rt));
  TRY(cx_require(explanation, "explanation"));
  TRY(cx_check_size(explanation->size, "explanation"));
  TRY(describe(&move, operation, dst, src, dim, index));
  TRY(cx_explain_move(rt, &move, &own));
  cx_give_struct(explanation, &own);
  return CLX_OK;
}
