/* Plans gathers and scatters, by element or by tuple. Along the axes on which the index does not change, they
 * move slices, and then the strategies do the work. */
#include "plan/explain.h"
#include "plan/loops.h"

/* From this many elements in a slice, flattening its index first costs little beside moving it. */
enum { NARROWEST_SLICE = 8 };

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
  cx_find_loops(&loops, move);
  const clx_tensor *indexed = cx_indexed(&loops);
  struct launch *launch =
      cx_begin_points(plan, move, indexed->shape[move->dim], cx_stride(indexed, move->dim));
  struct nest *nest = &launch->work.nest;
  struct nest_axis *axes = loops.axes;
  struct nest_axis piece = {.extent = 1};
  int64_t unit = 1;
  /* In a core's cache, a step to another line costs so many times less. */
  enum { CACHED_FACTOR = 16 };
  const bool is_cached =
      cx_count(&move->index) <=
      plan->limits->cache_bytes / (cx_dtype(move->index.dtype)->size + 2 * cx_dtype(move->dst.dtype)->size);
  cx_sort_nest_axes(axes, loops.rank,
                    (struct nest_sizes){cx_dtype(move->dst.dtype)->size, cx_dtype(move->src.dtype)->size,
                                        cx_dtype(move->index.dtype)->size,
                                        plan->options->family->run_bytes * (is_cached ? CACHED_FACTOR : 1)});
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
  if (plan->options->family == &cx_cpu_family)
    cx_choose_point_loop(nest, cx_dtype(move->dst.dtype)->size);
}

const char *cx_plan_any_step(struct plan *plan, const struct move *move) {
  if (move->form == BY_SLICE)
    return cx_plan_step(plan, move)->name;
  struct loops loops;
  cx_find_loops(&loops, move);
  if (loops.depth == 1 && !loops.has_batches) {
    const clx_tensor *indexed = cx_indexed(&loops);
    const struct move sliced = cx_as_slices(&loops, indexed->shape[move->dim], cx_stride(indexed, move->dim));
    return cx_plan_step(plan, &sliced)->name;
  }
  const struct family *family = plan->options->family;
  const char *whole = family->plan_whole ? family->plan_whole(plan, move) : NULL;
  if (whole)
    return whole;
  if (!suits_elements(plan, &loops))
    return cx_plan_flat(plan, &loops);
  cx_note(plan, "The index changes from one element to the next, so each is moved by itself.\n");
  if (move->excludes_self) {
    const struct move fill = cx_fill_of_identity(move);
    add_points(plan, &fill);
  }
  add_points(plan, move);
  return "points";
}
