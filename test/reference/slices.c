/* Copies, fills, and the operations whose index names slices. */
#include "parts.h"

#include <stdlib.h>

/* One loop of the nest, or a place in it: an offset in dst, one in src, and a position in the index. */
struct loop {
  int64_t extent, dst, src, position;
};

struct nest {
  const struct call *call;
  struct writer *writer;
  const char *src;
  int rank;
  struct loop loops[CLX_MAX_RANK + 1];
  struct loop per_slice;
  const int64_t *slices;
  int64_t src_size;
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

static void visit(const struct nest *nest, struct loop at) {
  const struct call *call = nest->call;
  const int64_t slice = nest->slices ? nest->slices[at.position] : 0;
  const int64_t offset = at.dst + slice * nest->per_slice.dst;
  if (slice >= 0)
    write_element(nest->writer, offset,
                  call->src.dtype ? nest->src + (at.src + slice * nest->per_slice.src) * nest->src_size
                                  : (const void *)&call->value,
                  call->operation == CLX_OP_INDEX_ADD ? &call->value : NULL);
  else if (call->operation == CLX_OP_INDEX_SELECT)
    write_zero(nest->writer, offset);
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

void move_slices(struct writer *writer, struct memory memory, struct outcome *outcome) {
  const struct call *call = writer->call;
  struct nest nest = {.call = call,
                      .writer = writer,
                      .src = memory.src,
                      .src_size = (int64_t)clx_dtype_size(call->src.dtype)};
  int64_t *slices = NULL;
  if (call->index.dtype) {
    const bool selects = call->operation == CLX_OP_INDEX_SELECT;
    const clx_tensor *indexed = selects ? &call->src : &call->dst;
    *(selects ? &nest.per_slice.src : &nest.per_slice.dst) = indexed->strides[call->dim];
    nest.slices = slices = allocate_zeros(element_count(&call->index), sizeof *slices);
    for (int64_t position = 0; position < element_count(&call->index); position++)
      slices[position] = read_slice(call, memory, position, outcome);
  }
  add_loops(&nest);
  order_loops(&nest);
  run_loops(&nest, 0, (struct loop){0, call->dst.offset, call->src.offset, 0});
  free(slices);
}
