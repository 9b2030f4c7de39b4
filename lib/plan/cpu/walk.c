/* Writes a tiling down as a launch. */
#include "plan/cpu/tiling.h"
#include "plan/explain.h"

#include <string.h>

/* Work of this size leaves the last cache before anything reads it. A cache that is larger still is shared
 * with many other cores. */
enum { LARGEST_KEPT_BYTES = 48 << 20 };

/* A conversion takes longer over the partly written lines at the ends of a row. */
enum { SHORTEST_CONVERTED_BYTES = 4096 };

/* A copy's source pushes its results out of the cache, so it is crowded soonest. */
bool cx_streams(const struct job *job, const struct limits *limits) {
  const struct move *move = job->move;
  const int64_t size = cx_dtype(move->dst.dtype)->size;
  const int64_t written = cx_times(cx_min(job->layout.count, cx_count(&move->dst)), size);
  const int64_t cache = cx_min(limits->shared_cache_bytes, LARGEST_KEPT_BYTES);
  if (cx_reduces(move->combine) || move->dst.buffer == cx_scratch || written <= cache / 3)
    return false;
  if (move->combine == COMBINE_FILL)
    return written > cache;
  if (move->dst.dtype == move->src.dtype)
    return job->footprint > cache / 3 * 2;
  return job->footprint > cache && job->layout.rank > 0 &&
         job->layout.axes[0].extent >= SHORTEST_CONVERTED_BYTES / size;
}

/* The positions have no strides of their own: their offsets come from the index. */
static void add_axis(struct walk *walk, const struct layout *layout, const struct tiling *tiling, int axis) {
  const struct axis *from = &layout->axes[axis];
  struct walk_axis to = {from->extent, {tiling->blocks[axis]}, from->dst, from->src};
  if (axis == layout->positions) {
    to.dst = to.src = 0;
    walk->positions = walk->rank;
  }
  walk->axes[walk->rank++] = to;
}

static int add_group(struct walk *walk, const struct layout *layout, const struct tiling *tiling,
                     enum group group) {
  for (int at = 0; at < tiling->placed; at++)
    if (tiling->groups[tiling->order[at]] == group)
      add_axis(walk, layout, tiling, tiling->order[at]);
  return walk->rank;
}

/* Sorting takes a pass over the indexed axis, and a word of local memory for each slice. It pays where it
 * drops repeats or brings neighbours together, if the slices are wide enough to notice. */
static bool sorting_pays(const struct walk *walk, const struct job *job, const struct limits *limits) {
  enum { ELEMENTS_PER_STEP = 8, MOST_STEPS = 16, SHARE_OF_LOCAL_MEMORY = 4 };
  const struct layout *layout = &job->layout;
  const int combine = job->move->combine;
  const int64_t chunk = walk->axes[walk->positions].step.block;
  const int64_t slice = layout->count / layout->axes[layout->positions].extent;
  const bool drops_repeats = combine == COMBINE_FILL || (combine == COMBINE_ASSIGN && chunk > layout->bound);
  const bool fills_windows = walk->has_windows && cx_index_is_fast(job) && chunk <= layout->bound;
  return (drops_repeats || fills_windows) && layout->bound > 0 &&
         layout->bound <= chunk * cx_min(slice / ELEMENTS_PER_STEP, MOST_STEPS) &&
         layout->bound <= limits->local_bytes / SHARE_OF_LOCAL_MEMORY / (int64_t)sizeof(i64);
}

static void describe_index(struct walk *walk, const struct job *job, const struct plan *plan) {
  const struct layout *layout = &job->layout;
  walk->index = cx_index_source(plan, job->move, layout->bound, layout->stride);
  walk->index.rank = layout->index_rank;
  for (int at = 0; at < layout->index_rank; at++) {
    const struct axis *axis = &layout->index_axes[at];
    walk->axes[walk->rank + at] = (struct walk_axis){axis->extent, {axis->index}, axis->dst, axis->src};
  }
  walk->sorts = walk->index.scatters && sorting_pays(walk, job, plan->limits);
}

/* Staging every column between those that an index picks takes more rows. */
static int64_t stage_rows(const struct job *job, const struct walk *walk, const struct tiling *tiling) {
  const int positions = job->layout.positions;
  const int64_t rows = walk->down_size;
  const int64_t most = 4 * rows; /* with more, reading column by column is cheaper */
  if (walk->has_windows)
    return most;
  if (job->move->indexing != INDEXES_SRC || job->layout.stride != 1 || tiling->groups[positions] != DOWN)
    return rows;
  const int64_t all = cx_times(rows / tiling->blocks[positions], job->layout.bound);
  return all <= most ? cx_max(all, rows) : rows;
}

static void describe_launch(struct launch *launch, const struct plan *plan, const struct job *job,
                            const struct tiling *tiling, const struct method *method) {
  const int64_t pitch = method->pitch ? method->pitch(tiling, &job->layout) : 0;
  const struct layout *layout = &job->layout;
  const struct move *move = job->move;
  struct walk *walk = &launch->work.walk;
  memset(walk, 0, sizeof *walk);
  walk->has_windows = method->kernel == KERNEL_BANDS;
  if (add_group(walk, layout, tiling, ROW) == 0)
    walk->axes[walk->rank++] = (struct walk_axis){1, {1}, 1, move->combine != COMBINE_FILL};
  walk->across_end = add_group(walk, layout, tiling, ACROSS);
  walk->down_end = add_group(walk, layout, tiling, DOWN);
  for (int axis = 0; axis < layout->rank; axis++)
    if (tiling->groups[axis] == OUTSIDE)
      add_axis(walk, layout, tiling, axis);
  if (layout->positions >= 0)
    describe_index(walk, job, plan);
  walk->dst_offset = layout->dst_offset;
  walk->src_offset = layout->src_offset;
  walk->value = move->value;
  walk->tile_count = cx_tile_count(tiling, layout);
  walk->tile_parts = (i32)tiling->tile_parts;
  walk->index_parts = (i32)tiling->index_parts;
  walk->owner_shift = tiling->owner_shift;
  walk->across_size = (i32)cx_group_size(tiling, ACROSS);
  walk->down_size = (i32)cx_group_size(tiling, DOWN);
  walk->pitch = (i32)pitch;
  walk->stage_rows = pitch ? (i32)stage_rows(job, walk, tiling) : 0;
  walk->prefetches = method->prefetches;
  walk->streams = method->streams;

  /* A band writes 16 elements, even to the last row of the stage. */
  const int64_t staged = pitch ? (pitch * walk->stage_rows + BAND) * cx_dtype(move->src.dtype)->size : 0;
  launch->local_bytes =
      (size_t)divide_up(walk_memory(walk).stage * 8 + staged, LOCAL_VECTOR_BYTES) * LOCAL_VECTOR_BYTES;
  walk->items = (i32)cx_min(tiling->tile_parts * tiling->index_parts, plan->limits->compute_units);
  launch->program = cx_program_key(method->kernel, move->combine, move->dst.dtype, move->src.dtype);
  launch->groups = (size_t)walk->items;
  launch->work_group = 1;
  launch->tile = walk->axes[0].step.block * walk->across_size * walk->down_size;
  launch->may_fail = walk->positions != 0;
  launch->needs_number = walk->items > 1;
  launch->dst = move->dst.buffer;
  launch->src = move->src.buffer;
  launch->index = move->index.buffer;
}

struct launch *cx_add_walk(struct plan *plan, const struct job *job, struct tile_goals goals,
                           const struct method *method) {
  /* Few tables take less than this for each entry. */
  enum { BYTES_PER_ENTRY = 64 };
  struct launch *launch = &plan->launches[plan->count++];
  memset(launch, 0, offsetof(struct launch, work));
  const int scale = goals.least ? job->geometry.tile_scale : 0;
  goals.dst_run = cx_scaled(goals.dst_run, scale - scale / 2);
  goals.src_run = cx_scaled(goals.src_run, scale / 2);
  goals.least = cx_scaled(goals.least, scale);
  for (goals.table = plan->limits->local_bytes / BYTES_PER_ENTRY;; goals.table = divide_up(goals.table, 2)) {
    struct tiling tiling;
    cx_shape_tiles(&tiling, job, &goals);
    method->share(&tiling, job, plan->limits);
    describe_launch(launch, plan, job, &tiling, method);
    if ((int64_t)launch->local_bytes <= plan->limits->local_bytes || goals.table == 1) {
      cx_note_tile(plan, job, tiling.blocks);
      return launch;
    }
    if (method->pitch)
      goals.most = divide_up((int64_t)launch->work.walk.across_size * launch->work.walk.down_size, 2);
  }
}
