/* Writes a launch of the GPU family down. */
#include "plan/gpu/gpu.h"

#include <string.h>

struct launch *cx_begin_grid(struct plan *plan, const struct gpu_job *job, enum kernel kernel) {
  const struct layout *layout = &job->job.layout;
  const struct move *move = job->job.move;
  struct launch *launch = &plan->launches[plan->count++];
  struct grid *grid = &launch->work.grid;
  memset(launch, 0, sizeof *launch);
  launch->program = job->program;
  launch->program.kernel = kernel;
  launch->dst = move->dst.buffer;
  launch->src = move->src.buffer;
  launch->index = job->is_sorted ? cx_scratch : move->index.buffer;
  launch->work_group = (size_t)job->work_group;
  launch->may_fail = launch->needs_number = layout->positions >= 0 && !job->is_sorted;
  grid->dst_offset = layout->dst_offset;
  grid->src_offset = layout->src_offset;
  grid->value = job->value;
  grid->pieces = grid->list_stride = 1;
  grid->positions = grid->long_axis = NO_AXIS;
  if (layout->positions < 0)
    return launch;
  grid->length = layout->axes[layout->positions].extent;
  grid->index = cx_index_source(plan, move, layout->bound, layout->stride);
  grid->index.rank = layout->index_rank;
  grid->is_sorted = job->is_sorted;
  if (job->is_sorted) {
    grid->index.offset = job->list;
    grid->index.rank = 0;
  }
  /* Where it can, an entry holds the position itself, which is also its row in a stage of all of src. */
  if (layout->index_rank == 1)
    grid->list_stride = layout->index_axes[0].dst + layout->index_axes[0].src;
  return launch;
}

/* The positions have no strides of their own: their offsets come from the index. */
int cx_add_grid_axis(struct grid *grid, const struct layout *layout, int axis, int64_t count, int64_t block) {
  const bool is_indexed = axis == layout->positions;
  grid->axes[grid->rank] =
      (struct grid_axis){count, is_indexed ? 0 : layout->axes[axis].dst,
                         is_indexed ? 0 : layout->axes[axis].src, cx_reciprocal(count), (u32)block};
  grid->positions = is_indexed ? grid->rank : grid->positions;
  grid->pieces = cx_times(grid->pieces, count);
  return grid->rank++;
}

void cx_end_grid(struct launch *launch, const struct gpu_job *job, int64_t groups, int64_t local_bytes) {
  struct grid *grid = &launch->work.grid;
  for (int at = 0; at < grid->index.rank; at++) {
    const struct axis *axis = &job->job.layout.index_axes[at];
    grid->axes[GRID_AXES - 1 - at] =
        (struct grid_axis){axis->extent, axis->index, grid->index.rank == 1 ? 1 : axis->dst + axis->src,
                           cx_reciprocal(axis->extent), 1};
  }
  const int64_t work_group = (int64_t)launch->work_group;
  const int64_t most = cx_max(job->most_items / work_group, 1);
  const bool has_pieces = grid->rank > 0;
  launch->program.is_deep =
      grid->rank > SHALLOW_AXES || grid->index.rank > SHALLOW_INDEX_AXES || (has_pieces && groups > most);
  launch->groups = (size_t)(has_pieces ? cx_min(groups, most) : groups);
  launch->local_bytes = (size_t)cx_max(local_bytes, (work_group + 1) * cx_offset_bytes(job));
}
