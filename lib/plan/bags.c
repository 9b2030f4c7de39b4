/* Plans an embedding bag, for either family. */
#include "plan/nest.h"

static bool fits_packs(const struct plan *plan, const struct bagging *call) {
  const clx_tensor *dst = &call->dst;
  const clx_tensor *table = &call->table;
  const int64_t bits = dst->shape[1] | dst->offset | cx_stride(dst, 0) | table->offset | cx_stride(table, 0);
  return plan->options->family == &cx_gpu_family && plan->is_aligned &&
         !cx_has_long_sums(call->combine, dst->dtype) && dst->strides[1] == 1 && table->strides[1] == 1 &&
         bits % (PACK_BYTES / cx_dtype(dst->dtype)->size) == 0;
}

static void describe_bags(struct bags *bags, const struct plan *plan, const struct bagging *call,
                          int64_t lanes) {
  const clx_tensor *table = &call->table;
  const int64_t width = call->dst.shape[1] / lanes;
  const int64_t pieces =
      cx_max(plan->options->family == &cx_gpu_family ? width : divide_up(width, SUMMED_ROW), 1);
  *bags = (struct bags){
      .pieces = call->dst.shape[0] * pieces,
      .pieces_per_bag = pieces,
      .count = call->dst.shape[0],
      .width = width,
      .dst_offset = call->dst.offset / lanes,
      .dst_stride = cx_stride(&call->dst, 0) / lanes,
      .dst_column = cx_stride(&call->dst, 1),
      .src_offset = table->offset / lanes,
      .src_column = cx_stride(table, 1),
      .index_step = cx_stride(&call->index, 0),
      .offsets_step = cx_stride(&call->offsets, 0),
      .weights_offset = call->weights.offset,
      .weights_step = cx_stride(&call->weights, 0),
      .one = call->one,
      .index = cx_describe_index(plan, CLX_OP_EMBEDDING_BAG, &call->index, table->shape[0],
                                 cx_stride(table, 0) / lanes),
      .offsets = cx_describe_index(plan, CLX_OP_EMBEDDING_BAG, &call->offsets, call->index.shape[0], 0),
      .reciprocal = cx_reciprocal(pieces),
      .prefetches = cx_is_far_tensor(table, plan->limits),
  };
}

static void add_launch(struct plan *plan, const struct bagging *call) {
  const struct family *family = plan->options->family;
  const int64_t size = cx_dtype(call->dst.dtype)->size;
  struct program_key program = cx_program_key(family->bags, call->combine, call->dst.dtype, call->dst.dtype);
  program.packs = fits_packs(plan, call);
  struct launch *launch = cx_begin_launch(plan, program, &call->dst, &call->table, &call->index);
  struct bags *bags = &launch->work.bags;
  launch->program.is_wide |= cx_is_wide(plan, &call->offsets) || cx_is_wide(plan, &call->weights);
  launch->further[0] = call->offsets.buffer;
  launch->further[1] = call->weights.buffer;
  launch->may_fail = true;
  describe_bags(bags, plan, call, program.packs ? PACK_BYTES / size : 1);
  const int64_t rows = cx_min(call->index.shape[0], INT64_MAX - bags->count) + bags->count;
  const int64_t bytes = cx_times(rows, cx_max(cx_times(call->dst.shape[1], size), LINE_BYTES));
  bags->shares =
      family->share(plan, launch, (struct sharing){.count = bags->pieces, .bytes = bytes, .unit = 1});
  plan->strategy = "bags";
}

clx_status cx_plan_bagging(struct plan *plan, const struct bagging *bagging) {
  const clx_tensor *dst = &bagging->dst;
  TRY(cx_check_loops(plan, "index", cx_count(&bagging->index), true));
  TRY(cx_check_loops(plan, "dst", cx_count(dst), false));
  if (dst->shape[0] == 0)
    return cx_end_plan(plan);
  struct bagging apart = *bagging;
  const bool overlaps = cx_may_overlap(dst, &bagging->table) || cx_may_overlap(dst, &bagging->index) ||
                        cx_may_overlap(dst, &bagging->offsets) || cx_may_overlap(dst, &bagging->weights);
  if (overlaps)
    apart.dst = cx_scratch_like(plan, dst, dst->dtype);
  add_launch(plan, &apart);
  if (overlaps)
    cx_plan_copy(plan, dst, &apart.dst);
  return cx_end_plan(plan);
}
