/* "points": for slices of one element or one short row, where tables would cost more than the move. */
#include "plan/cpu/tiling.h"
#include "plan/loops.h"

/* Beside a longer row, finding runs costs little. */
enum { LONGEST_ROW_BYTES = 512 };

/* To share out single elements, each core sifts the whole index, which takes as long as half of the moving.
 */
enum { FEWEST_SIFTERS = 3 };

static bool has_rows(const struct layout *layout) {
  return layout->rank == 2 && layout->positions == 1 && layout->axes[0].dst == 1 &&
         layout->axes[0].src == 1 && layout->axes[0].extent > 0;
}

static struct verdict judge_points(const struct plan *plan, const struct job *job) {
  const struct layout *layout = &job->layout;
  const bool is_single = layout->rank == 1 && layout->positions == 0;
  if (cx_needs_sums(job))
    return cx_has_no_sums;
  if (!is_single && !has_rows(layout))
    return (struct verdict){UNABLE, "there is no index, or its slices are not single elements or dense rows"};
  if (!is_single && (layout->axes[0].extent > LONGEST_ROW_BYTES / job->size || cx_streams(job, plan->limits)))
    return (struct verdict){ABLE, "rows are long, or should be written around the caches"};
  const int64_t dst_bytes = cx_times(cx_count(&job->move->dst), job->size);
  const bool is_shared =
      cx_is_far(job, plan->limits) && (!is_single || dst_bytes > plan->limits->shared_cache_bytes);
  if (job->move->indexing == INDEXES_DST && is_shared &&
      plan->limits->compute_units >= (is_single ? FEWEST_SIFTERS : 2))
    return (struct verdict){ABLE, "one core would wait for all of the memory"};
  return (struct verdict){SUITED, "each index names one element or one short row"};
}

/* A run must be longer than the prefetching looks ahead, and several times so if it does prefetch. The plain
 * loop compares each value only with the bound, as an unsigned number. */
static bool is_plain(const struct nest *nest) {
  const struct index_source *about = &nest->as.lookup.index;
  const struct nest_axis *run = nest->axes;
  const bool is_padded = about->has_padding && about->padding >= 0 && about->padding < about->bound;
  const bool is_dense = run->index == 1 && cx_stride_in(run, about->scatters) == 0;
  return nest->as.lookup.along.extent == 1 &&
         run->extent >= (nest->also.prefetches ? INT64_C(4) : 1) * POINTS_AHEAD && is_dense && !is_padded &&
         (about->size == 8 || (about->size == 4 && about->bound <= INT32_MAX));
}

/* Where the index picks two elements or more from each line of a row, the row is best prefetched in order. */
void cx_choose_point_loop(struct nest *nest, int64_t size) {
  struct lookup *lookup = &nest->as.lookup;
  const int64_t bytes = divide_up(cx_times(lookup->index.bound, size), nest->axes[0].extent);
  const bool picks_densely = nest->rank > 1 && lookup->index.stride == 1 && bytes <= LINE_BYTES / 2;
  if (nest->also.prefetches)
    nest->also.prefetches = picks_densely ? PREFETCHES_ROWS : PREFETCHES_ELEMENTS;
  lookup->index.is_plain = is_plain(nest);
}

static void plan_points(struct plan *plan, const struct job *job) {
  const struct layout *layout = &job->layout;
  struct launch *launch = cx_begin_points(plan, job->move, layout->bound, layout->stride);
  struct nest *nest = &launch->work.nest;
  nest->dst_offset = layout->dst_offset;
  nest->src_offset = layout->src_offset;
  for (int at = 0; at < layout->index_rank; at++) {
    const struct axis *axis = &layout->index_axes[at];
    cx_add_nest_axis(
        nest, (struct nest_axis){axis->extent, axis->dst, axis->src, axis->index, {nest->count}, 0, 0});
  }
  const int64_t width = has_rows(layout) ? layout->axes[0].extent : 1;
  nest->as.lookup.along = (struct nest_axis){.extent = width, .dst = 1, .src = 1};
  const int64_t unit = job->move->indexing == INDEXES_DST ? nest->count : LINE_BYTES;
  cx_end_nest(plan, launch,
              (struct sharing){.bytes = cx_max(POINT_BYTES, cx_times(width, 2 * job->size)), .unit = unit});
  cx_choose_point_loop(nest, job->size);
}

const struct strategy cx_points = {"points", &cx_cpu_family, judge_points, plan_points, false};
