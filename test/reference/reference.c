/* Views and indices, and which loop a call is. */
#include "parts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int64_t element_count(const clx_tensor *tensor) {
  int64_t count = 1;
  for (int axis = 0; axis < tensor->rank; axis++)
    count *= tensor->shape[axis];
  return count;
}

int64_t view_end(const clx_tensor *tensor) {
  int64_t end = tensor->offset + 1;
  for (int axis = 0; axis < tensor->rank; axis++)
    end += tensor->strides[axis] > 0 ? (tensor->shape[axis] - 1) * tensor->strides[axis] : 0;
  return element_count(tensor) ? end : 0;
}

int64_t offset_at(const clx_tensor *view, int64_t position) {
  int64_t offset = view->offset;
  for (int axis = view->rank - 1; axis > 0; position /= view->shape[axis--])
    offset += position % view->shape[axis] * view->strides[axis];
  return offset + (view->rank ? position * view->strides[0] : 0);
}

const void *element_at(const void *memory, const clx_tensor *view, int64_t position) {
  return (const char *)memory + offset_at(view, position) * (int64_t)element_size(view->dtype);
}

int64_t integer_at(const void *memory, const clx_tensor *view, int64_t position) {
  int64_t value = 0;
  element_convert(&value, CLX_I64, element_at(memory, view, position), view->dtype);
  return view->dtype == CLX_U64 && value < 0 ? INT64_MAX : value;
}

void *allocate_zeros(int64_t count, size_t size) {
  void *memory = calloc((size_t)count + 1, size);
  if (!memory)
    abort();
  return memory;
}

bool takes_index(clx_operation operation) {
  return operation >= CLX_OP_INDEX_SELECT && operation <= CLX_OP_EMBEDDING_BAG;
}

int64_t bound_at(const struct call *call, int64_t position) {
  const clx_operation operation = call->operation;
  const bool reads =
      operation & (CLX_OP_INDEX_SELECT | CLX_OP_GATHER | CLX_OP_GATHER_ND | CLX_OP_EMBEDDING_BAG);
  const int64_t depth =
      operation & (CLX_OP_GATHER_ND | CLX_OP_SCATTER_ND) ? call->index.shape[call->index.rank - 1] : 1;
  return (reads ? &call->src : &call->dst)->shape[call->dim + position % depth];
}

void note_bad(struct outcome *outcome, const char *name, int64_t position) {
  if (outcome->status == CLX_OK)
    snprintf(outcome->words, sizeof outcome->words, "%s[%" PRId64 "] is ", name, position);
  outcome->status = CLX_ERROR_INDEX;
}

int64_t read_slice(const struct call *call, struct memory memory, int64_t position, struct outcome *outcome) {
  const int64_t value = integer_at(memory.index, &call->index, position);
  const int64_t bound = bound_at(call, position);
  if (call->has_padding && value == call->padding)
    return -1;
  if (value >= -bound && value < bound)
    return value < 0 ? value + bound : value;
  note_bad(outcome, "index", position);
  return -1;
}

struct outcome reference_call(const struct call *call, struct memory memory) {
  struct outcome outcome = {CLX_OK, ""};
  if (call->operation > CLX_OP_EMBEDDING_BAG) {
    apply_filter(call, memory, &outcome);
    return outcome;
  }
  struct writer writer;
  open_writer(&writer, call, memory.dst);
  if (call->operation == CLX_OP_EMBEDDING_BAG)
    reduce_bags(&writer, memory, &outcome);
  else if (call->operation & (CLX_OP_GATHER_ND | CLX_OP_SCATTER_ND))
    move_tuples(&writer, memory, &outcome);
  else if (call->operation & (CLX_OP_GATHER | CLX_OP_SCATTER))
    move_elements(&writer, memory, &outcome);
  else
    move_slices(&writer, memory, &outcome);
  close_writer(&writer);
  return outcome;
}
