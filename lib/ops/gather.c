/* The operations whose index names elements, or holds tuples of coordinates. */
#include "ops/describe.h"
#include "runtime/runtime.h"
#include "tensor/view.h"

#include <string.h>

static clx_status check_covers(const clx_tensor *tensor, const char *name, const clx_tensor *index,
                               int free_dim) {
  if (tensor->rank != index->rank)
    return REFUSE("%s has rank %d, but index has rank %d", name, tensor->rank, index->rank);
  for (int axis = 0; axis < index->rank; axis++)
    if (axis != free_dim && index->shape[axis] > tensor->shape[axis])
      return REFUSE("index has extent %" PRId64 " on dim %d, but %s has only %" PRId64, index->shape[axis],
                    axis, name, tensor->shape[axis]);
  return CLX_OK;
}

static clx_status check_shape(const clx_tensor *tensor, const char *name, const clx_tensor *wanted) {
  char own[SHAPE_TEXT_BYTES];
  char text[SHAPE_TEXT_BYTES];
  if (tensor->rank == wanted->rank &&
      memcmp(tensor->shape, wanted->shape, (size_t)wanted->rank * sizeof(int64_t)) == 0)
    return CLX_OK;
  return REFUSE("%s has shape %s, but the index gives it shape %s", name,
                cx_shape_text(own, tensor->rank, tensor->shape),
                cx_shape_text(text, wanted->rank, wanted->shape));
}

static void give_an_axis(clx_tensor *tensor) {
  if (tensor->rank == 0)
    cx_append_axis(tensor, 1, 1);
}

static clx_status describe_elements(struct move *move, int dim) {
  give_an_axis(&move->dst);
  give_an_axis(&move->src);
  give_an_axis(&move->index);
  const bool scatters = move->indexing == INDEXES_DST;
  const clx_tensor *indexed = scatters ? &move->dst : &move->src;
  TRY(cx_resolve_dim(&dim, indexed->rank, scatters ? "dst" : "src"));
  move->form = BY_ELEMENT;
  move->dim = dim;
  TRY(check_covers(indexed, scatters ? "dst" : "src", &move->index, dim));
  return scatters ? check_covers(&move->src, "src", &move->index, -1)
                  : check_shape(&move->dst, "dst", &move->index);
}

static clx_status describe_tuples(struct move *move, int batch_dims) {
  const bool scatters = move->indexing == INDEXES_DST;
  const clx_tensor *index = &move->index;
  const clx_tensor *indexed = scatters ? &move->dst : &move->src;
  const char *name = scatters ? "dst" : "src";
  if (index->rank == 0)
    return REFUSE("index has rank 0, but needs a last axis for the coordinates");
  if (batch_dims < 0 || batch_dims >= index->rank)
    return REFUSE("batch_dims is %d, but must be from 0 to %d for an index of rank %d", batch_dims,
                  index->rank - 1, index->rank);
  const int64_t depth = index->shape[index->rank - 1];
  if (depth < 1 || depth > indexed->rank - batch_dims)
    return REFUSE(
        "index has %" PRId64
        " coordinates on its last axis, but needs at least 1, and %s has rank %d with %d batch dims",
        depth, name, indexed->rank, batch_dims);
  for (int axis = 0; axis < batch_dims; axis++)
    if (index->shape[axis] != indexed->shape[axis])
      return REFUSE("index has extent %" PRId64 " on batch dim %d, but %s has extent %" PRId64,
                    index->shape[axis], axis, name, indexed->shape[axis]);
  clx_tensor wanted = *index;
  wanted.rank--;
  for (int axis = batch_dims + (int)depth; axis < indexed->rank; axis++) {
    if (wanted.rank == CLX_MAX_RANK)
      return REFUSE("index of rank %d and %s of rank %d make a rank past %d", index->rank, name,
                    indexed->rank, CLX_MAX_RANK);
    cx_append_axis(&wanted, indexed->shape[axis], 0);
  }
  move->form = BY_TUPLE;
  move->dim = batch_dims;
  return check_shape(scatters ? &move->src : &move->dst, scatters ? "src" : "dst", &wanted);
}

clx_status clx_gather(clx_runtime *rt, const clx_tensor *dst, const clx_tensor *src, int dim,
                      const clx_tensor *index) {
  struct move move;
  TRY(cx_begin(__func__, rt));
  TRY(cx_begin_indexed(&move, CLX_OP_GATHER, INDEXES_SRC, dst, src, index));
  TRY(describe_elements(&move, dim));
  return cx_run_move(rt, &move);
}

clx_status clx_scatter(clx_runtime *rt, const clx_tensor *dst, const clx_tensor *src, int dim,
                       const clx_tensor *index, clx_reduction reduction, bool include_self) {
  struct move move;
  TRY(cx_begin(__func__, rt));
  TRY(cx_begin_indexed(&move, CLX_OP_SCATTER, INDEXES_DST, dst, src, index));
  TRY(describe_elements(&move, dim));
  TRY(cx_set_reduction(&move, reduction, include_self));
  return cx_run_move(rt, &move);
}

clx_status clx_gather_nd(clx_runtime *rt, const clx_tensor *dst, const clx_tensor *src, int batch_dims,
                         const clx_tensor *index) {
  struct move move;
  TRY(cx_begin(__func__, rt));
  TRY(cx_begin_indexed(&move, CLX_OP_GATHER_ND, INDEXES_SRC, dst, src, index));
  TRY(describe_tuples(&move, batch_dims));
  return cx_run_move(rt, &move);
}

clx_status clx_scatter_nd(clx_runtime *rt, const clx_tensor *dst, const clx_tensor *src,
                          const clx_tensor *index, clx_reduction reduction, bool include_self) {
  struct move move;
  TRY(cx_begin(__func__, rt));
  TRY(cx_begin_indexed(&move, CLX_OP_SCATTER_ND, INDEXES_DST, dst, src, index));
  TRY(describe_tuples(&move, 0));
  TRY(cx_set_reduction(&move, reduction, include_self));
  return cx_run_move(rt, &move);
}
