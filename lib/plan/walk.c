/* Writes a tiling down as a launch. */
#include "plan/tiling.h"
#include "plan/knob.h"

#include <string.h>

_Static_assert(sizeof(struct walk) + 5 * sizeof(u64) <= 1024, "OpenCL promises 1024 bytes of arguments");

/* Results of this size leave the last cache before anything reads them. A cache that is larger still is shared
 * with many other cores. */
enum { ALWAYS_STREAMED_BYTES = 24 << 20 };

bool cx_streams(const struct job *job, const struct limits *limits) {
  const struct move *move = job->move;
  const int64_t written = cx_times(cx_min(job->layout.count, cx_count(&move->dst)), job->size);
  return move->combine != COMBINE_ADD && (move->combine == COMBINE_FILL || move->dst.dtype == move->src.dtype) &&
         move->dst.buffer != cx_scratch && written > cx_min(limits->shared_cache_bytes / 4, ALWAYS_STREAMED_BYTES);
}

/* The positions have no strides of their own: their offsets come from the index. */
static void add_axis(struct walk *walk, const struct layout *layout, const struct tiling *tiling, int axis) {
  const struct axis *from = &layout->axes[axis];
  struct walk_axis to = {from->extent, {tiling->blocks[axis]}, from->dst, from->src};
  if (axis == layout->positions) {
    to.dst = to.src = 0;
    walk->index.axis = walk->rank;
  }
  walk->axes[walk->rank++] = to;
}

static int add_group(struct walk *walk, const struct layout *layout, const struct tiling *tiling, enum group group) {
  for (int at = 0; at < tiling->placed; at++)
    if (tiling->groups[tiling->order[at]] == group)
      add_axis(walk, layout, tiling, tiling->order[at]);
  return walk->rank;
}

static void describe_index(struct walk *walk, const struct job *job, const struct plan *plan) {
  const struct layout *layout = &job->layout;
  const struct move *move = job->move;
  const struct dtype *dtype = cx_dtype(move->index.dtype);
  struct walk_index *index = &walk->index;
  index->offset = move->index.offset;
  index->bound = layout->bound;
  index->stride = layout->stride;
  index->rank = layout->index_rank;
  index->size = dtype->size;
  index->is_signed = dtype->kind == KIND_SIGNED;
  index->padding = plan->options->padding;
  index->has_padding = plan->options->has_padding && (index->is_signed || index->padding >= 0);
  index->scatters = move->indexing == INDEXES_DST;
  index->operation = move->operation;
  for (int at = 0; at < layout->index_rank; at++) {
    const struct axis *axis = &layout->index_axes[at];
    walk->axes[walk->rank + at] = (struct walk_axis){axis->extent, {axis->index}, axis->dst, axis->src};
  }
  /* Sorting costs a pass over the indexed axis. It pays where it drops repeats, or brings neighbours together. */
  const int64_t chunk = walk->axes[index->axis].step.block;
  const bool repeats = move->combine == COMBINE_FILL || (move->combine == COMBINE_ASSIGN && chunk > layout->bound);
  const int64_t longest = cx_min(cx_min(layout->count / 8, 16 * chunk), plan->limits->local_bytes / 32);
  index->sorts = index->scatters && (repeats || (walk->has_windows && cx_index_is_fast(job))) && layout->bound <= longest;
}

/* Staging every column between those that an index picks takes more rows. */
static int64_t stage_rows(const struct job *job, const struct walk *walk, const struct tiling *tiling) {
  const int positions = job->layout.positions;
  const int64_t rows = walk->down_size;
  if (walk->has_windows)
    return 4 * rows;
  if (job->move->indexing != INDEXES_SRC || job->layout.stride != 1 || tiling->groups[positions] != DOWN)
    return rows;
  const int64_t all = cx_times(rows / tiling->blocks[positions], job->layout.bound);
  return all <= 4 * rows ? cx_max(all, rows) : rows;
}

static void describe_launch(struct launch *launch, const struct plan *plan, const struct job *job, const struct tiling *tiling,
                            const struct method *method) {
  const int64_t pitch = method->pitch ? method->pitch(tiling, &job->layout) : 0;
  const struct layout *layout = &job->layout;
  const struct move *move = job->move;
  struct walk *walk = &launch->walk;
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
  walk->index.owner_shift = tiling->owner_shift;
  walk->across_size = (i32)cx_group_size(tiling, ACROSS);
  walk->down_size = (i32)cx_group_size(tiling, DOWN);
  walk->pitch = (i32)pitch;
  walk->stage_rows = pitch ? (i32)stage_rows(job, walk, tiling) : 0;
  walk->prefetches = method->prefetches;
  walk->streams = method->streams;

  /* A band writes 16 elements, even to the last row of the stage. */
  const int64_t staged = pitch ? (pitch * walk->stage_rows + BAND) * cx_dtype(move->src.dtype)->size : 0;
  launch->local_bytes = (size_t)divide_up(walk_memory(walk).stage * 8 + staged, LOCAL_VECTOR_BYTES) * LOCAL_VECTOR_BYTES;
  walk->items = (i32)cx_min(tiling->tile_parts * tiling->index_parts, plan->limits->compute_units);
  launch->program = cx_program_key(method->kernel, move->combine, move->dst.dtype, move->src.dtype);
  launch->dst = move->dst.buffer;
  launch->src = move->src.buffer;
  launch->index = move->index.buffer;
}

struct launch *cx_add_walk(struct plan *plan, const struct job *job, struct tile_goals goals, const struct method *method) {
  /* Few tables take less than this for each entry. */
  enum { BYTES_PER_ENTRY = 64 };
  struct launch *launch = &plan->launches[plan->count++];
  for (goals.table = plan->limits->local_bytes / BYTES_PER_ENTRY;; goals.table /= 2) {
    struct tiling tiling;
    cx_shape_tiles(&tiling, job, &goals);
    method->share(&tiling, job, plan->limits);
    describe_launch(launch, plan, job, &tiling, method);
    if ((int64_t)launch->local_bytes <= plan->limits->local_bytes || (goals.most == 1 && goals.table == 1))
      return launch;
    const int64_t tile = cx_group_size(&tiling, ROW) * launch->walk.across_size * launch->walk.down_size;
    goals.most = cx_max(tile / 2, 1);
    goals.table = cx_max(goals.table, 2);
  }
}
