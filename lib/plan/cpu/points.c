/* "points": for slices of one element, where tables would cost more than the move. */
#include "plan/cpu/tiling.h"
#include "plan/nest.h"

static struct verdict judge_points(const struct plan *plan, const struct job *job) {
  const struct layout *layout = &job->layout;
  if (cx_needs_sums(job))
    return cx_has_no_sums;
  if (layout->rank != 1 || layout->positions != 0)
    return (struct verdict){UNABLE, "there is no index, or its slices are not single elements"};
  const int64_t dst_bytes = cx_times(cx_count(&job->move->dst), job->size);
  if (job->move->indexing == INDEXES_DST && dst_bytes > plan->limits->shared_cache_bytes &&
      plan->limits->compute_units > 1 && cx_is_far(job, plan->limits))
    return (struct verdict){ABLE, "one core would wait for all of the memory"};
  return (struct verdict){SUITED, "each index names one element"};
}

static void plan_points(struct plan *plan, const struct job *job) {
  const struct layout *layout = &job->layout;
  struct launch *launch = cx_begin_points(plan, job->move, layout->bound, layout->stride);
  struct nest *nest = &launch->work.nest;
  for (int at = 0; at < layout->index_rank; at++) {
    const struct axis *axis = &layout->index_axes[at];
    cx_add_nest_axis(
        nest, (struct nest_axis){axis->extent, axis->dst, axis->src, axis->index, {nest->count}, 0, 0});
  }
  const int64_t unit = job->move->indexing == INDEXES_DST ? nest->count : LINE_BYTES;
  cx_end_nest(plan, launch, (struct sharing){.bytes = POINT_BYTES, .unit = unit});
}

const struct strategy cx_points = {"points", &cx_cpu_family, judge_points, plan_points, false};
