/* Plans gathers and scatters, by element or by tuple. Along the axes on which the index does not change, they
 * move slices, and then the strategies do the work. */
#include "plan/explain.h"
#include "plan/nest.h"
#include "tensor/view.h"

/* From this many elements in a slice, flattening its index first costs little beside moving it. */
enum { NARROWEST_SLICE = 8 };

/* The loops of such a move, slowest first: those of the index, and then those of a tuple's slice. */
struct loops {
  const struct move *move;
  bool scatters;
  int rank;
  struct nest_axis axes[CLX_MAX_RANK];
  bool is_position[CLX_MAX_RANK]; /* the index may change along it, or a scatter's order matters */
  int depth;                      /* the coordinates that name one slice, on the axes from move->dim on */
  int64_t slice;                  /* its elements */
  bool has_batches;               /* some positions step through the indexed tensor too */
};

static const clx_tensor *indexed_of(const struct loops *loops) {
  return loops->scatters ? &loops->move->dst : &loops->move->src;
}

static int64_t stride_in(const struct nest_axis *axis, bool is_dst) {
  return is_dst ? axis->dst : axis->src;
}

static void find_loops(struct loops *loops, const struct move *move) {
  const clx_tensor *index = &move->index;
  const bool has_tuples = move->form == BY_TUPLE;
  const int own = index->rank - has_tuples;
  *loops = (struct loops){.move = move,
                          .scatters = move->indexing == INDEXES_DST,
                          .depth = has_tuples ? (int)index->shape[own] : 1,
                          .slice = 1};
  const clx_tensor *indexed = indexed_of(loops);
  const clx_tensor *linear = loops->scatters ? &move->src : &move->dst;
  const int free_end = has_tuples ? own : move->dim + 1;
  loops->rank = has_tuples ? linear->rank : own;
  int64_t position = loops->depth;
  for (int at = loops->rank - 1; at >= 0; at--) {
    const bool is_free = at >= move->dim && at < free_end;
    const int64_t extent = (at < own ? index : linear)->shape[at];
    const int64_t along =
        is_free ? 0 : cx_stride(indexed, at < move->dim ? at : at - free_end + move->dim + loops->depth);
    const int64_t other = cx_stride(linear, at);
    loops->axes[at] = (struct nest_axis){extent,
                                         loops->scatters ? along : other,
                                         loops->scatters ? other : along,
                                         at < own ? cx_stride(index, at) : 0,
                                         {position},
                                         0,
                                         0};
    position *= at < own ? extent : 1;
    loops->is_position[at] = extent != 1 && (is_free || loops->axes[at].index != 0);
    loops->has_batches |= loops->is_position[at] && !is_free;
    loops->slice *= loops->is_position[at] ? 1 : extent;
  }
}

/* The move by slice, where the index takes this view of the positions, and names slices along one axis. */
static struct move as_slices(const struct loops *loops, int64_t bound, int64_t stride) {
  struct move move = *loops->move;
  clx_tensor *indexed = loops->scatters ? &move.dst : &move.src;
  clx_tensor *linear = loops->scatters ? &move.src : &move.dst;
  move.form = BY_SLICE;
  move.dim = move.dst.rank = move.src.rank = move.index.rank = 0;
  cx_append_axis(indexed, bound, stride);
  for (int at = 0; at < loops->rank; at++)
    if (loops->is_position[at]) {
      cx_append_axis(&move.index, loops->axes[at].extent, loops->axes[at].index);
      cx_append_axis(linear, loops->axes[at].extent, stride_in(&loops->axes[at], !loops->scatters));
      move.position_step = loops->axes[at].as.position;
    }
  for (int at = 0; at < loops->rank; at++)
    if (!loops->is_position[at] && loops->axes[at].extent != 1) {
      cx_append_axis(&move.dst, loops->axes[at].extent, loops->axes[at].dst);
      cx_append_axis(&move.src, loops->axes[at].extent, loops->axes[at].src);
    }
  return move;
}

static int64_t common_divisor(int64_t a, int64_t b) {
  return b ? common_divisor(b, a % b) : cx_abs(a);
}

/* The axes of the indexed tensor that a flat index stands for: the batches, then the coordinates. */
static clx_tensor flattened_axes(const struct loops *loops) {
  const clx_tensor *indexed = indexed_of(loops);
  clx_tensor axes = {.offset = indexed->offset};
  for (int at = 0; at < loops->rank; at++)
    if (loops->is_position[at] && stride_in(&loops->axes[at], loops->scatters))
      cx_append_axis(&axes, loops->axes[at].extent, stride_in(&loops->axes[at], loops->scatters));
  for (int at = loops->move->dim; at < loops->move->dim + loops->depth; at++)
    cx_append_axis(&axes, indexed->shape[at], cx_stride(indexed, at));
  return axes;
}

/* A flat index counts steps of `unit` elements, and `first` is that of the indexed tensor's first element. */
static void add_flatten(struct plan *plan, const struct loops *loops, const clx_tensor *flat, int64_t unit,
                        int64_t first) {
  const struct move *move = loops->move;
  const clx_tensor *indexed = indexed_of(loops);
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
      axis.src = stride_in(&axis, loops->scatters) / unit;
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
  struct move move = as_slices(loops, bound, unit);
  (loops->scatters ? &move.dst : &move.src)->offset = reach.low;
  move.index = cx_dense_scratch(plan, &move.index, bound < plan->limits->narrow_reach ? CLX_I32 : CLX_I64);
  move.is_flat = true;
  move.operation = 0;
  cx_note(plan, "The index is flattened to one offset for each slice.\n");
  add_flatten(plan, loops, &move.index, unit, (axes.offset - reach.low) / unit);
  return cx_plan_step(plan, &move)->name;
}

/* A nest has room for its axes and its further coordinates. The axes of a dense index merge. */
static const char *plan_tuples(struct plan *plan, const struct loops *loops) {
  if (loops->move->index.rank - 1 + loops->depth - 1 <= NEST_AXES)
    return plan_flat(plan, loops);
  struct move dense = *loops->move;
  struct loops merging;
  dense.index = cx_dense_scratch(plan, &dense.index, dense.index.dtype);
  cx_plan_copy(plan, &dense.index, &loops->move->index);
  find_loops(&merging, &dense);
  return plan_flat(plan, &merging);
}

static bool suits_elements(const struct plan *plan, const struct loops *loops) {
  /* A work-item waits for memory at each step, which beats a sort only for few steps or many work-items. */
  enum { LONGEST_WALK = 64, WALKERS_PER_UNIT = 32 };
  const struct move *move = loops->move;
  const struct strategy *forced = plan->options->forced.strategy;
  if (move->form != BY_ELEMENT || cx_keeps_sums(move->combine, move->dst.dtype))
    return false;
  if (forced)
    return forced == cx_find_strategy("points");
  const int64_t length = move->index.shape[move->dim];
  return loops->slice < NARROWEST_SLICE &&
         (!loops->scatters || plan->options->family == &cx_cpu_family || length <= LONGEST_WALK ||
          cx_count(&move->index) / length >= (int64_t)plan->limits->compute_units * WALKERS_PER_UNIT);
}

/* Where a scatter's own axis is the slowest, cores can share only a faster one. Returns the piece that went.
 */
static struct nest_axis split_axis(struct nest_axis *axis, int64_t size, int64_t cores) {
  enum { LEAST_PIECE_BYTES = 2 * LINE_BYTES };
  int64_t pieces =
      cx_max(cx_min(cores, cx_times(axis->extent, cx_abs(axis->dst) * size) / LEAST_PIECE_BYTES), 1);
  while (axis->extent % pieces != 0)
    pieces--;
  const int64_t each = axis->extent /= pieces;
  return (struct nest_axis){
      pieces, each * axis->dst, each * axis->src, each * axis->index, {each * axis->as.position}, 0, 0};
}

static void add_points(struct plan *plan, const struct move *move) {
  struct loops loops;
  find_loops(&loops, move);
  const clx_tensor *indexed = indexed_of(&loops);
  struct launch *launch =
      cx_begin_points(plan, move, indexed->shape[move->dim], cx_stride(indexed, move->dim));
  struct nest *nest = &launch->work.nest;
  struct nest_axis *axes = loops.axes;
  struct nest_axis piece = {.extent = 1};
  int64_t unit = 1;
  cx_sort_nest_axes(axes, loops.rank, loops.scatters);
  for (int at = 0; at < loops.rank; at++) {
    const bool is_ordered = loops.scatters && axes[at].dst == 0 && axes[at].extent > 1;
    if (is_ordered && plan->options->family == &cx_gpu_family && nest->as.lookup.along.extent == 1) {
      nest->as.lookup.along = axes[at];
      continue;
    }
    if (is_ordered && at + 1 == loops.rank && nest->rank > 0 && loops.rank < NEST_AXES) {
      piece = split_axis(&nest->axes[nest->rank - 1], cx_dtype(move->dst.dtype)->size,
                         plan->limits->compute_units);
      nest->count /= piece.extent;
    }
    cx_add_nest_axis(nest, axes[at]);
    unit = is_ordered ? nest->count : unit;
  }
  cx_add_nest_axis(nest, piece);
  cx_end_nest(plan, launch, (struct sharing){.bytes = POINT_BYTES, .unit = unit});
}

const char *cx_plan_points(struct plan *plan, const struct move *move) {
  struct loops loops;
  find_loops(&loops, move);
  if (loops.depth == 1 && !loops.has_batches) {
    const clx_tensor *indexed = indexed_of(&loops);
    const struct move sliced = as_slices(&loops, indexed->shape[move->dim], cx_stride(indexed, move->dim));
    return cx_plan_step(plan, &sliced)->name;
  }
  if (!suits_elements(plan, &loops))
    return move->form == BY_TUPLE ? plan_tuples(plan, &loops) : plan_flat(plan, &loops);
  cx_note(plan, "The index changes from one element to the next, so each is moved by itself.\n");
  if (move->excludes_self) {
    const struct move fill = cx_fill_of_identity(move);
    add_points(plan, &fill);
  }
  add_points(plan, move);
  return "points";
}
