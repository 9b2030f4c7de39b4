/* The operations without an index. */
#include "ops/describe.h"
#include "runtime/board.h"
#include "tensor/scalar.h"
#include "tensor/view.h"

clx_status cx_describe_copy(struct move *move, clx_operation operation, const clx_tensor *dst,
                            const clx_tensor *src) {
  const bool fills = operation == CLX_OP_FILL;
  TRY(cx_check_dst(dst));
  *move =
      (struct move){.operation = operation, .combine = fills ? COMBINE_FILL : COMBINE_ASSIGN, .dst = *dst};
  if (fills)
    return CLX_OK;
  TRY(cx_check_tensor(src, "src"));
  TRY(cx_check_conversion(dst->dtype, src->dtype));
  return cx_broadcast(&move->src, src, dst->rank, dst->shape, "src");
}

clx_status clx_copy(clx_runtime *rt, const clx_tensor *dst, const clx_tensor *src) {
  struct move move;
  TRY(cx_begin(__func__, rt));
  TRY(cx_describe_copy(&move, CLX_OP_COPY, dst, src));
  return cx_run_move(rt, &move);
}

clx_status clx_fill(clx_runtime *rt, const clx_tensor *dst, clx_scalar value) {
  struct move move;
  TRY(cx_begin(__func__, rt));
  TRY(cx_describe_copy(&move, CLX_OP_FILL, dst, NULL));
  TRY(cx_scalar_bits(&move.value, value, dst->dtype, "value"));
  return cx_run_move(rt, &move);
}

clx_status clx_write(clx_runtime *rt, const clx_tensor *dst, const void *host) {
  TRY(cx_begin(__func__, rt));
  TRY(cx_check_dst(dst));
  return cx_upload(rt, dst, host);
}

clx_status clx_read(clx_runtime *rt, void *host, const clx_tensor *src) {
  TRY(cx_begin(__func__, rt));
  TRY(cx_check_tensor(src, "src"));
  TRY(cx_download(rt, host, src));
  return cx_drain(rt);
}
