/* What the kernels of both families are told about an index. */
#include "plan/strategy.h"

struct index_source cx_describe_index(const struct plan *plan, clx_operation operation,
                                      const clx_tensor *index, int64_t bound, int64_t stride) {
  const struct dtype *dtype = cx_dtype(index->dtype);
  const bool is_signed = dtype->kind == KIND_SIGNED;
  return (struct index_source){
      .offset = index->offset,
      .bound = bound,
      .stride = stride,
      .padding = plan->options->padding,
      .position_step = 1,
      .size = dtype->size,
      .is_signed = is_signed,
      .has_padding = plan->options->has_padding && (is_signed || plan->options->padding >= 0),
      .operation = operation,
  };
}

struct index_source cx_index_source(const struct plan *plan, const struct move *move, int64_t bound,
                                    int64_t stride) {
  struct index_source source = cx_describe_index(plan, move->operation, &move->index, bound, stride);
  source.position_step = cx_max(move->position_step, 1);
  source.scatters = move->indexing == INDEXES_DST;
  source.excludes_self = move->excludes_self;
  if (move->is_flat) {
    source.has_padding = true;
    source.padding = -1;
  }
  return source;
}
