/* Gathers, scatters and bags. */
#include "parts.h"

#include <string.h>

/* Moves the elements of two views of one shape, or with `is_named` false gives a gather its zeros. */
static void move_view(struct writer *writer, struct memory memory, const clx_tensor *dst,
                      const clx_tensor *src, bool is_named, const struct element *factor) {
  const bool gathers = writer->call->operation == CLX_OP_GATHER_ND;
  for (int64_t at = 0, count = element_count(dst); at < count; at++)
    if (is_named)
      write_element(writer, offset_at(dst, at), element_at(memory.src, src, at), factor);
    else if (gathers)
      write_zero(writer, offset_at(dst, at));
}

/* Makes `part` what is left of a view when its first axes have these coordinates. */
static void fix_axes(clx_tensor *part, const clx_tensor *view, int count, const int64_t *coordinates) {
  part->dtype = view->dtype;
  part->offset = view->offset;
  part->rank = view->rank - count;
  for (int axis = 0; axis < count; axis++)
    part->offset += coordinates[axis] * view->strides[axis];
  for (int axis = count; axis < view->rank; axis++) {
    part->shape[axis - count] = view->shape[axis];
    part->strides[axis - count] = view->strides[axis];
  }
}

static void find_coordinates(int64_t *coordinates, const clx_tensor *view, int64_t position) {
  for (int axis = view->rank - 1; axis >= 0; position /= view->shape[axis--])
    coordinates[axis] = position % view->shape[axis];
}

/* The offset of some coordinates, of which that on `dim` is replaced by `slice` unless that is negative. */
static int64_t offset_of(const clx_tensor *view, const int64_t *coordinates, int dim, int64_t slice) {
  int64_t offset = view->offset;
  for (int axis = 0; axis < view->rank; axis++)
    offset += (axis == dim && slice >= 0 ? slice : coordinates[axis]) * view->strides[axis];
  return offset;
}

void move_elements(struct writer *writer, struct memory memory, struct outcome *outcome) {
  const struct call *call = writer->call;
  const clx_tensor *index = &call->index;
  const bool scatters = call->operation == CLX_OP_SCATTER;
  const int last = index->rank - 1;
  int64_t own[CLX_MAX_RANK] = {0};
  int64_t slice = 0;
  for (int64_t position = 0, count = element_count(index); position < count; position++) {
    /* A value that repeats is read once, which shortens the sweep. */
    if (own[last] == 0 || index->strides[last] != 0)
      slice = read_slice(call, memory, position, outcome);
    const int64_t to = offset_of(&call->dst, own, call->dim, scatters ? slice : -1);
    const int64_t from = offset_of(&call->src, own, call->dim, scatters ? -1 : slice);
    if (slice >= 0)
      write_element(writer, to, (const char *)memory.src + from * writer->size, NULL);
    else if (!scatters)
      write_zero(writer, to);
    for (int axis = last; axis >= 0 && ++own[axis] == index->shape[axis]; axis--)
      own[axis] = 0;
  }
}

void move_tuples(struct writer *writer, struct memory memory, struct outcome *outcome) {
  const struct call *call = writer->call;
  const bool scatters = call->operation == CLX_OP_SCATTER_ND;
  const int own_axes = call->index.rank - 1;
  const int depth = (int)call->index.shape[own_axes];
  for (int64_t first = 0; first < element_count(&call->index); first += depth) {
    int64_t own[CLX_MAX_RANK] = {0};
    int64_t named[CLX_MAX_RANK];
    clx_tensor dst;
    clx_tensor src;
    bool is_named = true;
    find_coordinates(own, &call->index, first);
    memcpy(named, own, sizeof own);
    for (int at = 0; at < depth; at++) {
      named[call->dim + at] = read_slice(call, memory, first + at, outcome);
      is_named &= named[call->dim + at] >= 0;
    }
    fix_axes(&dst, &call->dst, scatters ? depth : own_axes, scatters ? named : own);
    fix_axes(&src, &call->src, scatters ? own_axes : call->dim + depth, scatters ? own : named);
    move_view(writer, memory, &dst, &src, is_named, NULL);
  }
}

static int64_t bag_start(const struct call *call, struct memory memory, int64_t bag) {
  return bag < 0                        ? 0
         : bag < call->offsets.shape[0] ? integer_at(memory.offsets, &call->offsets, bag)
                                        : call->index.shape[0];
}

static bool is_bad_start(const struct call *call, struct memory memory, int64_t bag) {
  const int64_t start = bag_start(call, memory, bag);
  return start < 0 || start > call->index.shape[0] || start < bag_start(call, memory, bag - 1);
}

void reduce_bags(struct writer *writer, struct memory memory, struct outcome *outcome) {
  const struct call *call = writer->call;
  const int64_t bags = call->offsets.shape[0];
  for (int64_t at = 0; at < element_count(&call->dst); at++)
    write_zero(writer, offset_at(&call->dst, at));
  for (int64_t bag = 0; bag < bags; bag++)
    if (is_bad_start(call, memory, bag))
      note_bad(outcome, "offsets", bag);
  for (int64_t bag = 0; bag < bags; bag++) {
    if (is_bad_start(call, memory, bag) || is_bad_start(call, memory, bag + 1))
      continue;
    for (int64_t position = bag_start(call, memory, bag); position < bag_start(call, memory, bag + 1);
         position++) {
      const int64_t row = read_slice(call, memory, position, outcome);
      struct element weight;
      clx_tensor dst;
      clx_tensor src;
      fix_axes(&dst, &call->dst, 1, &bag);
      fix_axes(&src, &call->src, 1, &row);
      if (call->weights.dtype)
        element_convert(&weight, sum_dtype(dst.dtype), element_at(memory.weights, &call->weights, position),
                        dst.dtype);
      move_view(writer, memory, &dst, &src, row >= 0, call->weights.dtype ? &weight : NULL);
    }
  }
}
