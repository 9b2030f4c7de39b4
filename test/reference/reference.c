#include "reference.h"

#include <stdlib.h>
#include <string.h>

int64_t element_count(const clx_tensor *tensor) {
  int64_t count = 1;
  for (int axis = 0; axis < tensor->rank; axis++)
    count *= tensor->shape[axis];
  return count;
}

static bool sums_in_f32(const struct call *call) {
  return call->operation == CLX_OP_INDEX_ADD && (call->dst.dtype == CLX_F16 || call->dst.dtype == CLX_BF16);
}

void set_call_value(struct call *call, double value) {
  call->scalar = clx_float(value);
  element_convert(&call->value, sums_in_f32(call) ? CLX_F32 : call->dst.dtype, &value, CLX_F64);
}

clx_status library_call(clx_runtime *rt, const struct call *call) {
  switch (call->operation) {
  case CLX_OP_COPY:
    return clx_copy(rt, &call->dst, &call->src);
  case CLX_OP_FILL:
    return clx_fill(rt, &call->dst, call->scalar);
  case CLX_OP_INDEX_SELECT:
    return clx_index_select(rt, &call->dst, &call->src, call->dim, &call->index);
  case CLX_OP_INDEX_COPY:
    return clx_index_copy(rt, &call->dst, &call->src, call->dim, &call->index);
  case CLX_OP_INDEX_ADD:
    return clx_index_add(rt, &call->dst, &call->src, call->dim, &call->index, call->scalar);
  default:
    return clx_index_fill(rt, &call->dst, call->scalar, call->dim, &call->index);
  }
}

static void *allocate(int64_t count, size_t size) {
  void *memory = calloc((size_t)count + 1, size);
  if (!memory)
    abort();
  return memory;
}

enum { BAD = -1, PADDING = -2 };

/* The slice that each position names. */
static int64_t *read_index(const struct call *call, const char *memory, int64_t bound) {
  const clx_tensor *index = &call->index;
  int64_t *slices = allocate(element_count(index), sizeof *slices);
  for (int64_t position = 0; position < element_count(index); position++) {
    int64_t offset = index->offset;
    int64_t rest = position;
    for (int axis = index->rank - 1; axis >= 0; rest /= index->shape[axis--])
      offset += rest % index->shape[axis] * index->strides[axis];
    int64_t value = 0;
    element_convert(&value, CLX_I64, memory + offset * (int64_t)clx_dtype_size(index->dtype), index->dtype);
    const bool is_huge = index->dtype == CLX_U64 && value < 0;
    if (!is_huge && call->has_padding && value == call->padding)
      slices[position] = PADDING;
    else if (is_huge || value < -bound || value >= bound)
      slices[position] = BAD;
    else
      slices[position] = value < 0 ? value + bound : value;
  }
  return slices;
}

/* One loop of the nest, or a place in it: an offset in dst, one in src, and a position in the index. */
struct loop {
  int64_t extent, dst, src, position;
};

struct nest {
  const struct call *call;
  struct memory memory;
  int rank;
  struct loop loops[CLX_MAX_RANK + 1];
  struct loop per_slice;
  const int64_t *slices;
  int64_t dst_size, src_size;
  float *sums; /* by offset in dst, with whether each is in use */
  bool *is_summed;
};

static void add_loops(struct nest *nest) {
  const struct call *call = nest->call;
  const clx_tensor *dst = &call->dst;
  const clx_tensor *src = &call->src;
  const bool selects = call->operation == CLX_OP_INDEX_SELECT;
  for (int axis = 0; axis < dst->rank; axis++) {
    if (nest->slices && axis >= call->dim && axis < call->dim + (selects ? call->index.rank : 1))
      continue;
    const int from = nest->slices && axis < call->dim ? axis : axis + src->rank - dst->rank;
    const bool moves = from >= 0 && from < src->rank && src->shape[from] != 1;
    nest->loops[nest->rank++] =
        (struct loop){dst->shape[axis], dst->strides[axis], moves ? src->strides[from] : 0, 0};
  }
  int64_t positions = element_count(&call->index);
  for (int axis = 0; nest->slices && axis < call->index.rank; axis++) {
    const int64_t extent = call->index.shape[axis];
    positions /= extent ? extent : 1;
    nest->loops[nest->rank++] = (struct loop){extent, selects ? dst->strides[call->dim + axis] : 0,
                                              selects ? 0 : src->strides[call->dim + axis], positions};
  }
}

/* Only the order among the index's own loops can change a result. The others go by dst's strides, which saves
 * the sweep minutes. */
static void order_loops(struct nest *nest) {
  for (int sorted = 1; sorted < nest->rank; sorted++)
    for (struct loop *inner = &nest->loops[sorted]; inner > nest->loops; inner--) {
      const struct loop outer = inner[-1];
      const int64_t outer_stride = outer.dst + (outer.position ? nest->per_slice.dst : 0);
      const int64_t inner_stride = inner->dst + (inner->position ? nest->per_slice.dst : 0);
      if ((outer.position && inner->position) || llabs(outer_stride) >= llabs(inner_stride))
        break;
      inner[-1] = *inner;
      *inner = outer;
    }
}

static void add_in_f32(const struct nest *nest, int64_t offset, const void *dst, const void *src) {
  const clx_dtype dtype = nest->call->dst.dtype;
  float term = 0;
  element_convert(&term, CLX_F32, src, dtype);
  if (!nest->is_summed[offset])
    element_convert(&nest->sums[offset], CLX_F32, dst, dtype);
  nest->is_summed[offset] = true;
  element_add(&nest->sums[offset], &nest->call->value, &term, CLX_F32);
}

static void visit(const struct nest *nest, struct loop at) {
  static const struct element zero;
  const struct call *call = nest->call;
  const int64_t slice = nest->slices ? nest->slices[at.position] : 0;
  if (slice < 0 && call->operation != CLX_OP_INDEX_SELECT)
    return;
  const int64_t offset = at.dst + slice * nest->per_slice.dst;
  char *dst = (char *)nest->memory.dst + offset * nest->dst_size;
  const void *src = slice < 0 ? &zero : &call->value;
  if (slice >= 0 && call->src.dtype)
    src = (const char *)nest->memory.src + (at.src + slice * nest->per_slice.src) * nest->src_size;
  if (nest->sums)
    add_in_f32(nest, offset, dst, src);
  else if (call->operation == CLX_OP_INDEX_ADD)
    element_add(dst, &call->value, src, call->dst.dtype);
  else if (call->src.dtype && call->src.dtype != call->dst.dtype)
    element_convert(dst, call->dst.dtype, src, call->src.dtype);
  else if (nest->dst_size == sizeof(float))
    memcpy(dst, src, sizeof(float));
  else
    memcpy(dst, src, (size_t)nest->dst_size);
}

static void run_loops(const struct nest *nest, int depth, struct loop at) {
  const struct loop loop = depth < nest->rank ? nest->loops[depth] : (struct loop){1, 0, 0, 0};
  for (int64_t step = 0; step < loop.extent; step++) {
    const struct loop next = {0, at.dst + step * loop.dst, at.src + step * loop.src,
                              at.position + step * loop.position};
    if (depth + 1 < nest->rank)
      run_loops(nest, depth + 1, next);
    else
      visit(nest, next);
  }
}

int64_t view_end(const clx_tensor *tensor) {
  int64_t end = tensor->offset + 1;
  for (int axis = 0; axis < tensor->rank; axis++)
    end += tensor->strides[axis] > 0 ? (tensor->shape[axis] - 1) * tensor->strides[axis] : 0;
  return element_count(tensor) ? end : 0;
}

int64_t reference_call(const struct call *call, struct memory memory) {
  struct nest nest = {.call = call,
                      .memory = memory,
                      .dst_size = (int64_t)clx_dtype_size(call->dst.dtype),
                      .src_size = (int64_t)clx_dtype_size(call->src.dtype)};
  int64_t *slices = NULL;
  int64_t first_bad = -1;
  if (call->index.dtype) {
    const bool selects = call->operation == CLX_OP_INDEX_SELECT;
    const clx_tensor *indexed = selects ? &call->src : &call->dst;
    *(selects ? &nest.per_slice.src : &nest.per_slice.dst) = indexed->strides[call->dim];
    nest.slices = slices = read_index(call, memory.index, indexed->shape[call->dim]);
    for (int64_t position = element_count(&call->index) - 1; position >= 0; position--)
      first_bad = slices[position] == BAD ? position : first_bad;
  }
  const int64_t summed = sums_in_f32(call) ? view_end(&call->dst) : 0;
  if (summed) {
    nest.sums = allocate(summed, sizeof(float));
    nest.is_summed = allocate(summed, sizeof(bool));
  }
  add_loops(&nest);
  order_loops(&nest);
  run_loops(&nest, 0, (struct loop){0, call->dst.offset, call->src.offset, 0});
  for (int64_t offset = 0; offset < summed; offset++)
    if (nest.is_summed[offset])
      element_convert((char *)memory.dst + offset * nest.dst_size, call->dst.dtype, &nest.sums[offset],
                      CLX_F32);
  free(nest.sums);
  free(nest.is_summed);
  free(slices);
  return first_bad;
}
