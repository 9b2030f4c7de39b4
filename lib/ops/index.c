/* The operations that take slices by an index. */
#include "ops/describe.h"
#include "runtime/runtime.h"
#include "tensor/scalar.h"
#include "tensor/view.h"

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

clx_status cx_describe_indexed(struct move *move, clx_operation operation, const clx_tensor *dst,
                               const clx_tensor *src, int dim, const clx_tensor *index) {
  const bool has_src = operation != CLX_OP_INDEX_FILL;
  TRY(cx_begin_indexed(move, operation, operation == CLX_OP_INDEX_SELECT ? INDEXES_SRC : INDEXES_DST, dst,
                       src, index));
  if (operation == CLX_OP_INDEX_ADD)
    move->combine = COMBINE_ADD;
  const bool scatters = move->indexing == INDEXES_DST;
  clx_tensor *indexed = scatters ? &move->dst : &move->src;
  clx_tensor *linear = scatters ? &move->src : &move->dst;
  if (indexed->rank == 0 && (dim == 0 || dim == -1)) {
    cx_append_axis(indexed, 1, 1);
    if (has_src && linear->rank == 0 && index->rank == 1)
      cx_append_axis(linear, 1, 1);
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

clx_status clx_index_reduce(clx_runtime *rt, const clx_tensor *dst, const clx_tensor *src, int dim,
                            const clx_tensor *index, clx_reduction reduction, bool include_self) {
  struct move move;
  TRY(cx_begin(__func__, rt));
  TRY(cx_describe_indexed(&move, CLX_OP_INDEX_REDUCE, dst, src, dim, index));
  TRY(cx_set_reduction(&move, reduction, include_self));
  return cx_run_move(rt, &move);
}
