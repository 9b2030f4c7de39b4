/* What the kernels of both families are told about an index. */
#include "plan/strategy.h"

struct index_source cx_index_source(const struct plan *plan, const struct job *job) {
  const struct move *move = job->move;
  const struct dtype *dtype = cx_dtype(move->index.dtype);
  const bool is_signed = dtype->kind == KIND_SIGNED;
  return (struct index_source){
      .offset = move->index.offset,
      .bound = job->layout.bound,
      .stride = job->layout.stride,
      .padding = plan->options->padding,
      .rank = job->layout.index_rank,
      .size = dtype->size,
      .is_signed = is_signed,
      .has_padding = plan->options->has_padding && (is_signed || plan->options->padding >= 0),
      .scatters = move->indexing == INDEXES_DST,
      .operation = move->operation,
  };
}
