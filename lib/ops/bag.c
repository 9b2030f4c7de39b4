/* Embedding bags. */
#include "ops/describe.h"
#include "runtime/runtime.h"

static clx_status check_extent(const clx_tensor *tensor, const char *name, const clx_tensor *other,
                               const char *other_name, int dim) {
  if (tensor->shape[dim] != other->shape[dim])
    return REFUSE("%s has extent %" PRId64 " on dim %d, but %s has extent %" PRId64, name, tensor->shape[dim],
                  dim, other_name, other->shape[dim]);
  return CLX_OK;
}

clx_status cx_check_bag_reduction(clx_reduction reduction) {
  if (reduction != CLX_SUM && reduction != CLX_MEAN && reduction != CLX_MAX)
    return REFUSE("reduction is %d, but a bag takes CLX_SUM, CLX_MEAN or CLX_MAX", (int)reduction);
  return CLX_OK;
}

static clx_status set_weights(struct bagging *bagging, const clx_tensor *weights, clx_reduction reduction) {
  if (reduction != CLX_SUM)
    return REFUSE("weights are only for CLX_SUM, but reduction is %d", (int)reduction);
  TRY(cx_check_data(weights, "weights", &bagging->dst));
  TRY(cx_check_rank(weights, "weights", 1));
  TRY(check_extent(weights, "weights", &bagging->index, "index", 0));
  bagging->weights = *weights;
  bagging->combine = COMBINE_ADD;
  return CLX_OK;
}

clx_status clx_embedding_bag(clx_runtime *rt, const clx_tensor *dst, const clx_tensor *table,
                             const clx_tensor *index, const clx_tensor *offsets, const clx_tensor *weights,
                             clx_reduction reduction) {
  TRY(cx_begin(__func__, rt));
  TRY(cx_check_dst(dst));
  TRY(cx_check_data(table, "table", dst));
  TRY(cx_check_index(index, "index"));
  TRY(cx_check_index(offsets, "offsets"));
  TRY(cx_check_rank(dst, "dst", 2));
  TRY(cx_check_rank(table, "table", 2));
  TRY(cx_check_rank(index, "index", 1));
  TRY(cx_check_rank(offsets, "offsets", 1));
  TRY(check_extent(table, "table", dst, "dst", 1));
  TRY(check_extent(offsets, "offsets", dst, "dst", 0));
  struct bagging bagging = {.dst = *dst, .table = *table, .index = *index, .offsets = *offsets};
  TRY(cx_check_bag_reduction(reduction));
  TRY(cx_find_combine(&bagging.combine, &bagging.one, reduction, dst->dtype));
  if (weights)
    TRY(set_weights(&bagging, weights, reduction));
  return cx_run_bagging(rt, &bagging);
}
