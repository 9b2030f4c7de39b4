/* Masks, nonzero and partitions. */
#include "parts.h"

#include <inttypes.h>
#include <stdio.h>

/* A view of `tensor` that repeats it along the axes that only `other` has. */
static clx_tensor broadcast_with(const clx_tensor *tensor, const clx_tensor *other) {
  clx_tensor view = {.offset = tensor->offset, .dtype = tensor->dtype};
  view.rank = tensor->rank > other->rank ? tensor->rank : other->rank;
  for (int back = 1; back <= view.rank; back++) {
    const bool is_own = back <= tensor->rank && tensor->shape[tensor->rank - back] != 1;
    view.shape[view.rank - back] = is_own                ? tensor->shape[tensor->rank - back]
                                   : back <= other->rank ? other->shape[other->rank - back]
                                                         : 1;
    view.strides[view.rank - back] = is_own ? tensor->strides[tensor->rank - back] : 0;
  }
  return view;
}

static bool is_nonzero(const void *memory, const clx_tensor *view, int64_t position) {
  return element_order(element_at(memory, view, position), view->dtype, &(char){0}, CLX_U8) != SAME;
}

static bool passes(const struct call *call, struct memory memory, int64_t position) {
  static const unsigned passing[] = {[CLX_LT] = 1 << LESS,
                                     [CLX_LE] = 1 << LESS | 1 << SAME,
                                     [CLX_EQ] = 1 << SAME,
                                     [CLX_NE] = 1 << LESS | 1 << GREATER | 1 << UNORDERED,
                                     [CLX_GE] = 1 << GREATER | 1 << SAME,
                                     [CLX_GT] = 1 << GREATER};
  const void *element = element_at(memory.src, &call->src, position);
  return passing[call->comparison] >>
             element_order(element, call->src.dtype, &call->value, call->pivot_dtype) &
         1;
}

static void store(void *memory, const clx_tensor *view, int64_t position, const void *element) {
  element_copy((char *)memory + offset_at(view, position) * (int64_t)element_size(view->dtype), element,
               view->dtype);
}

static int64_t write_masked(const struct call *call, struct memory memory) {
  const clx_tensor mask = broadcast_with(&call->index, &call->dst);
  int64_t used = 0;
  for (int64_t at = 0; at < element_count(&mask); at++) {
    if (!is_nonzero(memory.index, &mask, at))
      continue;
    if (call->operation == CLX_OP_MASKED_FILL)
      store(memory.dst, &call->dst, at, &call->value);
    else if (used++ < element_count(&call->src))
      store(memory.dst, &call->dst, at, element_at(memory.src, &call->src, used - 1));
  }
  return used;
}

static int64_t select_masked(const struct call *call, struct memory memory) {
  const clx_tensor mask = broadcast_with(&call->index, &call->src);
  const clx_tensor src = broadcast_with(&call->src, &call->index);
  int64_t count = 0;
  for (int64_t at = 0; at < element_count(&mask); at++)
    if (is_nonzero(memory.index, &mask, at) && count++ < call->dst.shape[0])
      store(memory.dst, &call->dst, count - 1, element_at(memory.src, &src, at));
  return count;
}

static int64_t list_nonzero(const struct call *call, struct memory memory) {
  const clx_tensor *src = &call->src;
  int64_t count = 0;
  for (int64_t at = 0; at < element_count(src); at++) {
    if (!is_nonzero(memory.src, src, at) || count++ >= call->dst.shape[0])
      continue;
    int64_t rest = at;
    for (int axis = src->rank - 1; axis >= 0; rest /= src->shape[axis--])
      store(memory.dst, &call->dst, (count - 1) * src->rank + axis, &(int64_t){rest % src->shape[axis]});
  }
  return count;
}

static bool is_partitioned(const struct call *call, struct memory memory) {
  bool has_met_false = false;
  for (int64_t at = 0, count = element_count(&call->src); at < count; at++)
    if (!passes(call, memory, at))
      has_met_false = true;
    else if (has_met_false)
      return false;
  return true;
}

static int64_t halve(const struct call *call, struct memory memory, int64_t first, int64_t end) {
  const int64_t middle = first + (end - first) / 2;
  if (first == end)
    return first;
  return passes(call, memory, middle) ? halve(call, memory, middle + 1, end)
                                      : halve(call, memory, first, middle);
}

/* Returns where the next element would go. */
static int64_t copy_side(const struct call *call, struct memory memory, int64_t next, bool side) {
  for (int64_t at = 0; at < element_count(&call->src); at++)
    if (passes(call, memory, at) == side)
      store(memory.dst, &call->dst, next++, element_at(memory.src, &call->src, at));
  return next;
}

void apply_filter(const struct call *call, struct memory memory, struct outcome *outcome) {
  int64_t total = 0;
  int64_t room = INT64_MAX;
  if (call->operation & (CLX_OP_MASKED_FILL | CLX_OP_MASKED_SCATTER)) {
    total = write_masked(call, memory);
    room = element_count(&call->src);
  } else if (call->operation & (CLX_OP_MASKED_SELECT | CLX_OP_NONZERO)) {
    total = call->operation == CLX_OP_NONZERO ? list_nonzero(call, memory) : select_masked(call, memory);
    room = call->dst.dtype ? call->dst.shape[0] : room;
  } else if (call->operation == CLX_OP_PARTITION) {
    total = copy_side(call, memory, 0, true);
    copy_side(call, memory, total, false);
  } else {
    total = call->operation == CLX_OP_IS_PARTITIONED ? is_partitioned(call, memory)
                                                     : halve(call, memory, 0, element_count(&call->src));
  }
  if (call->total.dtype)
    store(memory.total, &call->total, 0, &total);
  if (total > room) {
    outcome->status = CLX_ERROR_CAPACITY;
    snprintf(outcome->words, sizeof outcome->words, " %" PRId64 " %s", total,
             call->operation == CLX_OP_MASKED_SCATTER ? "values" : "results");
  }
}
