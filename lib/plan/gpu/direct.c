/* "direct": each work-item moves a few words straight from src to dst. It can do any layout. */
#include "plan/explain.h"
#include "plan/gpu/gpu.h"

/* What a work-item should move to pay for finding its place, and to have enough loads in flight. */
enum { SHORT_WORD_STEPS = 8, LONG_WORD_STEPS = 4 };

/* Where each work-item reads its own index, it should use that several times, however small the job. */
enum { FEWEST_STEPS_PER_INDEX = 4 };

/* Neighbouring work-items should have at least this many neighbouring words, if an axis is cut for steps. */
enum { SHORTEST_PIECE = 2 * WARP };

/* A sort that drops repeats and puts the stores in order costs a launch, which is about this much work. */
enum { FILL_SORTED_FROM_BYTES = 128 << 10, NARROWEST_SORTED_FILL_BYTES = 4 * SECTOR_BYTES };

/* So does leaving the odd end of the rows to a second launch. */
enum { SPLIT_FROM_BYTES = 1 << 20, SHORTEST_SPLIT_ROW = 256 };

/* A work-item waits for memory at each term of a sum. That is hidden only while runs are short, or slices are
 * wide enough to fill the device. */
enum { LONGEST_WALKED_INDEX = 64, ITEMS_PER_UNIT = 2048 };

static struct verdict judge_direct(const struct plan *plan, const struct job *job) {
  const struct layout *layout = &job->layout;
  if (cx_reduces(job->move->combine)) {
    const int64_t length = layout->axes[layout->positions].extent;
    if (layout->count > 0 && length > LONGEST_WALKED_INDEX &&
        layout->count / length < (int64_t)plan->limits->compute_units * ITEMS_PER_UNIT * LONG_WORD_STEPS)
      return (struct verdict){WASTEFUL, "a few work-items would wait for each term of a repeated index"};
  }
  return (struct verdict){SUITED, "needs no local memory, and takes any layout"};
}

static int64_t wanted_steps(const struct gpu_job *packed, const struct limits *limits) {
  const struct job *job = &packed->job;
  const int64_t usual = job->size <= 4 ? SHORT_WORD_STEPS : LONG_WORD_STEPS;
  const int64_t spare = job->layout.count / (cx_enough_groups(limits) * packed->work_group);
  const int64_t fewest = job->layout.positions == 0 && job->layout.count > WARP ? FEWEST_STEPS_PER_INDEX : 1;
  return cx_scaled(cx_min(usual, cx_max(spare, fewest)), job->geometry.tile_scale);
}

/* The axis along which a work-item steps, cut into `count` pieces. */
struct cut {
  int axis;
  int64_t count, steps;
};

/* Takes the axis on which the most of the wanted steps are real, and of about equal ones the slowest. */
static struct cut choose_cut(const struct layout *layout, int64_t wanted) {
  struct cut best = {NO_AXIS, 1, 1};
  static const double LEAST_GAIN = 1.06;
  double best_steps = 1;
  int64_t inner = 1;
  for (int axis = 0; axis < layout->rank; inner = cx_times(inner, layout->axes[axis++].extent)) {
    const int64_t extent = layout->axes[axis].extent;
    const int64_t piece = layout->positions == 0 ? 1 : SHORTEST_PIECE;
    const int64_t unit = axis == 0 ? WARP : 1;
    const int64_t least = cx_max(divide_up(extent, wanted), divide_up(piece, inner));
    const int64_t size = cx_max(divide_up(least, unit), 1) * unit;
    if (axis == layout->positions || size >= extent)
      continue;
    const double steps = (double)extent / (double)size;
    if (steps >= LEAST_GAIN && steps * LEAST_GAIN >= best_steps) {
      best = (struct cut){axis, size, divide_up(extent, size)};
      best_steps = steps;
    }
  }
  return best;
}

static bool needs_sort(const struct job *job) {
  const struct layout *layout = &job->layout;
  if (job->move->indexing != INDEXES_DST || layout->count == 0)
    return false;
  const int64_t length = layout->axes[layout->positions].extent;
  if (job->move->combine == COMBINE_FILL)
    return length > 1 && job->bytes >= FILL_SORTED_FROM_BYTES &&
           job->bytes / length >= NARROWEST_SORTED_FILL_BYTES;
  return true;
}

static void add_launch(struct plan *plan, const struct job *job) {
  struct gpu_job packed;
  cx_pack_job(&packed, plan, job);
  const struct layout *layout = &packed.job.layout;
  if (needs_sort(job))
    cx_plan_sort(plan, &packed);
  struct launch *launch = cx_begin_grid(plan, &packed, KERNEL_DIRECT);
  struct grid *grid = &launch->work.grid;
  /* Of empty slices, only the index is checked. */
  const bool is_empty = layout->count == 0;
  const struct cut cut =
      is_empty ? (struct cut){NO_AXIS, 1, 0} : choose_cut(layout, wanted_steps(&packed, plan->limits));
  grid->as.steps = (struct steps){0, 0, 1, cut.steps};
  for (int axis = 0; axis < layout->rank; axis++) {
    const struct axis *from = &layout->axes[axis];
    if (axis == cut.axis) {
      grid->long_axis = cx_add_grid_axis(grid, layout, axis, cut.count, 1);
      grid->as.steps = (struct steps){cut.count * from->dst, cut.count * from->src,
                                      from->extent - (cut.steps - 1) * cut.count, cut.steps};
    } else if (!is_empty || axis == layout->positions) {
      cx_add_grid_axis(grid, layout, axis, from->extent, 1);
    }
  }
  launch->keeps_items = true;
  launch->tile = packed.work_group * cut.steps * packed.lanes;
  cx_end_grid(launch, &packed, divide_up(grid->pieces, packed.work_group), 0);
}

/* The part of each row from `first` on. */
static struct job part_of(const struct job *job, int64_t first, int64_t extent) {
  struct job part = *job;
  struct layout *layout = &part.layout;
  layout->count = layout->count / layout->axes[0].extent * extent;
  layout->axes[0].extent = extent;
  layout->dst_offset += first * layout->axes[0].dst;
  layout->src_offset += first * layout->axes[0].src;
  return part;
}

static void plan_direct(struct plan *plan, const struct job *job) {
  const bool may_split = job->layout.positions < 0 && job->bytes >= SPLIT_FROM_BYTES &&
                         job->layout.axes[0].extent >= SHORTEST_SPLIT_ROW;
  const int64_t odd = may_split ? cx_odd_elements(plan, job) : 0;
  if (odd == 0) {
    add_launch(plan, job);
    return;
  }
  cx_note(plan, "  the last %" PRId64 " elements of each row go apart, so that the rest can be packed\n",
          odd);
  const int64_t even = job->layout.axes[0].extent - odd;
  const struct job parts[] = {part_of(job, even, odd), part_of(job, 0, even)};
  add_launch(plan, &parts[0]);
  add_launch(plan, &parts[1]);
}

const struct strategy cx_direct = {"direct", &cx_gpu_family, judge_direct, plan_direct, true};
