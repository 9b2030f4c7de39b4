/* The operations that take slices by an index. */
#include "ops/describe.h"
#include "runtime/runtime.h"
#include "tensor/scalar.h"

static clx_status check_index(const clx_tensor *index) {
  TRY(cx_check_tensor(index, "index"));
  const struct dtype *dtype = cx_dtype(index->dtype);
  if ((dtype->kind != KIND_SIGNED && dtype->kind != KIND_UNSIGNED) || dtype->size > 8)
    return REFUSE("index has dtype %s, but must have an integer dtype of up to 64 bits", dtype->name);
  return CLX_OK;
}

/* `linear` must have the shape of `indexed`, with the index's shape in place of one axis. */
static clx_status check_shapes(const struct move *move, const clx_tensor *linear, const clx_tensor *indexed) {
  const char *linear_name = linear == &move->dst ? "dst" : "src";
  const char *indexed_name = linear == &move->dst ? "src" : "dst";
  const clx_tensor *index = &move->index;
  const int rank = indexed->rank - 1 + index->rank;
  if (linear->rank != rank)
    return REFUSE("%s has rank %d, but %s of rank %d and index of rank %d make rank %d", linear_name,
                  linear->rank, indexed_name, indexed->rank, index->rank, rank);
  for (int axis = 0; axis < rank; axis++) {
    const bool is_index = axis >= move->dim && axis < move->dim + index->rank;
    const int from = is_index ? axis - move->dim : axis < move->dim ? axis : axis - index->rank + 1;
    const int64_t wanted = (is_index ? index : indexed)->shape[from];
    if (linear->shape[axis] != wanted)
      return REFUSE("%s has extent %" PRId64 " on dim %d, but %s has extent %" PRId64 " on dim %d",
                    linear_name, linear->shape[axis], axis, is_index ? "index" : indexed_name, wanted, from);
  }
  return CLX_OK;
}

static void give_one_axis(clx_tensor *tensor) {
  tensor->rank = 1;
  tensor->shape[0] = tensor->strides[0] = 1;
}

clx_status cx_describe_indexed(struct move *move, clx_operation operation, const clx_tensor *dst,
                               const clx_tensor *src, int dim, const clx_tensor *index) {
  const bool has_src = operation != CLX_OP_INDEX_FILL;
  *move = (struct move){.operation = operation,
                        .combine = operation == CLX_OP_INDEX_ADD ? COMBINE_ADD
                                   : has_src                     ? COMBINE_ASSIGN
                                                                 : COMBINE_FILL,
                        .indexing = operation == CLX_OP_INDEX_SELECT ? INDEXES_SRC : INDEXES_DST};
  TRY(cx_check_tensor(dst, "dst"));
  TRY(cx_check_writable(dst, "dst"));
  TRY(check_index(index));
  move->dst = *dst;
  move->index = *index;
  if (has_src) {
    TRY(cx_check_tensor(src, "src"));
    if (src->dtype != dst->dtype)
      return REFUSE("src has dtype %s, but dst has dtype %s", clx_dtype_name(src->dtype),
                    clx_dtype_name(dst->dtype));
    move->src = *src;
  }
  const bool scatters = move->indexing == INDEXES_DST;
  clx_tensor *indexed = scatters ? &move->dst : &move->src;
  clx_tensor *linear = scatters ? &move->src : &move->dst;
  if (indexed->rank == 0 && (dim == 0 || dim == -1)) {
    give_one_axis(indexed);
    if (has_src && linear->rank == 0 && index->rank == 1)
      give_one_axis(linear);
  }
  TRY(cx_resolve_dim(&dim, indexed->rank, scatters ? "dst" : "src"));
  move->dim = dim;
  if (indexed->rank - 1 + index->rank > CLX_MAX_RANK)
    return REFUSE("index has rank %d and the slices have rank %d, which together pass %d", index->rank,
                  indexed->rank - 1, CLX_MAX_RANK);
  return has_src ? check_shapes(move, linear, indexed) : CLX_OK;
}

clx_status clx_index_select(clx_runtime *rt, const clx_tensor *dst, const clx_tensor *src, int dim,
                            const clx_tensor *index) {
  struct move move;
  TRY(cx_begin(__func__, rt));
  TRY(cx_describe_indexed(&move, CLX_OP_INDEX_SELECT, dst, src, dim, index));
  return cx_run_move(rt, &move);
}

clx_status clx_index_copy(clx_runtime *rt, const clx_tensor *dst, const clx_tensor *src, int dim,
                          const clx_tensor *index) {
  struct move move;
  TRY(cx_begin(__func__, rt));
  TRY(cx_describe_indexed(&move, CLX_OP_INDEX_COPY, dst, src, dim, index));
  return cx_run_move(rt, &move);
}

clx_status clx_index_add(clx_runtime *rt, const clx_tensor *dst, const clx_tensor *src, int dim,
                         const clx_tensor *index, clx_scalar alpha) {
  struct move move;
  TRY(cx_begin(__func__, rt));
  TRY(cx_describe_indexed(&move, CLX_OP_INDEX_ADD, dst, src, dim, index));
  TRY(cx_scalar_bits(&move.value, alpha, cx_accumulator(dst->dtype), "alpha"));
  return cx_run_move(rt, &move);
}

clx_status clx_index_fill(clx_runtime *rt, const clx_tensor *dst, clx_scalar value, int dim,
                          const clx_tensor *index) {
  struct move move;
  TRY(cx_begin(__func__, rt));
  TRY(cx_describe_indexed(&move, CLX_OP_INDEX_FILL, dst, NULL, dim, index));
  TRY(cx_scalar_bits(&move.value, value, dst->dtype, "value"));
  return cx_run_move(rt, &move);
}
