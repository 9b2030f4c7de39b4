/* Plans the step that makes one offset of each value or tuple of an index, and the move that takes those. */
#include "plan/explain.h"
#include "plan/loops.h"
#include "tensor/view.h"

static int64_t common_divisor(int64_t a, int64_t b) {
  return b ? common_divisor(b, a % b) : cx_abs(a);
}

/* The axes of the indexed tensor that a flat index stands for: the batches, then the coordinates. */
static clx_tensor flattened_axes(const struct loops *loops) {
  const clx_tensor *indexed = cx_indexed(loops);
  clx_tensor axes = {.offset = indexed->offset};
  for (int at = 0; at < loops->rank; at++)
    if (loops->is_position[at] && cx_stride_in(&loops->axes[at], loops->scatters))
      cx_append_axis(&axes, loops->axes[at].extent, cx_stride_in(&loops->axes[at], loops->scatters));
  for (int at = loops->move->dim; at < loops->move->dim + loops->depth; at++)
    cx_append_axis(&axes, indexed->shape[at], cx_stride(indexed, at));
  return axes;
}

/* A flat index counts steps of `unit` elements, and `first` is that of the indexed tensor's first element. */
static void add_flatten(struct plan *plan, const struct loops *loops, const clx_tensor *flat, int64_t unit,
                        int64_t first) {
  const struct move *move = loops->move;
  const clx_tensor *indexed = cx_indexed(loops);
  const struct program_key program =
      cx_program_key(plan->options->family->flatten, COMBINE_ASSIGN, flat->dtype, flat->dtype);
  struct launch *launch = cx_begin_nest(plan, program, flat, &(clx_tensor){.offset = first}, &move->index);
  struct nest *nest = &launch->work.nest;
  launch->may_fail = true;
  launch->program.is_wide |= flat->dtype == CLX_I64;
  launch->program.is_deep = loops->depth > SHALLOW_NEST_AXES;
  for (int at = loops->rank - 1; at >= 0; at--)
    if (loops->is_position[at]) {
      struct nest_axis axis = loops->axes[at];
      axis.src = cx_stride_in(&axis, loops->scatters) / unit;
      axis.dst = nest->count;
      cx_add_nest_axis(nest, axis);
    }
  nest->as.lookup.index =
      cx_index_source(plan, move, indexed->shape[move->dim], cx_stride(indexed, move->dim) / unit);
  nest->as.lookup.along =
      (struct nest_axis){loops->depth, 0, 0, cx_stride(&move->index, move->index.rank - 1), {1}, 0, 0};
  for (int at = 1; at < loops->depth; at++)
    nest->axes[NEST_AXES - at] = (struct nest_axis){.extent = indexed->shape[move->dim + at],
                                                    .src = cx_stride(indexed, move->dim + at) / unit};
  cx_end_nest(plan, launch, (struct sharing){.bytes = (int64_t)POINT_BYTES * loops->depth, .unit = 1});
}

static const char *plan_flat(struct plan *plan, const struct loops *loops) {
  const clx_tensor axes = flattened_axes(loops);
  const struct reach reach = cx_reach(&axes);
  int64_t unit = 0;
  for (int at = 0; at < axes.rank; at++)
    unit = common_divisor(unit, axes.strides[at]);
  unit = cx_max(unit, 1);
  const int64_t bound = cx_count(&axes) ? (reach.high - reach.low) / unit + 1 : 0;
  struct move move = cx_as_slices(loops, bound, unit);
  (loops->scatters ? &move.dst : &move.src)->offset = reach.low;
  move.index = cx_dense_scratch(plan, &move.index, bound < plan->limits->narrow_reach ? CLX_I32 : CLX_I64);
  move.is_flat = true;
  move.operation = 0;
  cx_note(plan, "The index is flattened to one offset for each slice.\n");
  add_flatten(plan, loops, &move.index, unit, (axes.offset - reach.low) / unit);
  return cx_plan_step(plan, &move)->name;
}

/* A nest has room for its axes and its further coordinates. The axes of a dense index merge. */
const char *cx_plan_flat(struct plan *plan, const struct loops *loops) {
  if (loops->move->index.rank - (loops->move->form == BY_TUPLE) + loops->depth - 1 <= NEST_AXES)
    return plan_flat(plan, loops);
  struct move dense = *loops->move;
  struct loops merging;
  dense.index = cx_dense_scratch(plan, &dense.index, dense.index.dtype);
  cx_plan_copy(plan, &dense.index, &loops->move->index);
  cx_find_loops(&merging, &dense);
  return plan_flat(plan, &merging);
}
