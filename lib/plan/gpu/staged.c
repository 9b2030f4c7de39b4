/* "staged" and "picks": through a tile in local memory, so that both tensors are met in their own order. The
 * first stages the slices that the index names, and the second all of them. */
#include "plan/classes.h"
#include "plan/explain.h"
#include "plan/gpu/box.h"

/* A tile this large leaves room for several work-groups on a compute unit. A smaller one than the least does
 * not pay for its tables. */
enum { TILE_BYTES = 16 << 10, TILE_WORDS = 4096, LEAST_TILE_WORDS = 1024, LEAST_TILE_BYTES = 4096 };

/* Without a stage, rows waste little of their sectors if they fill a warp, or this much in packs. */
enum { LONG_PACKED_ROW_BYTES = 2 * SECTOR_BYTES };

/* One warp moves this much sooner than a work-group builds its tables. */
enum { FEWEST_STAGED = WARP };

/* A long run is summed a chunk at a time, with a wait for memory before each. */
enum { SUM_CHUNK = 32 };

/* A stage of all slices gets as much local memory as it needs for runs of this many words, and for each entry
 * to serve several words. */
enum { PICKED_RUN = WARP, PICKED_WIDTH = 8, PICKED_CHUNK = 256 };

/* Past this much for a work-group, tiles get narrower, and then a long index is shared out, though each share
 * stages again.
 */
enum { MOST_PICKED_ELEMENTS = 16 << 10 };

/* With fewer entries than this for a sector of the slices, many sectors would be read for nothing. */
enum { SECTORS_PER_ENTRY = 1 };

static bool can_stage(const struct job *job) {
  return job->move->combine != COMBINE_FILL && job->layout.count > PACK_BYTES;
}

static const struct verdict no_stage = {UNABLE, "there is no src, or too little of it for a tile"};

static struct verdict judge_staged(const struct plan *plan, const struct job *job) {
  const struct layout *layout = &job->layout;
  if (!can_stage(job))
    return no_stage;
  if (cx_direct.judge(plan, job).fitness != SUITED)
    return (struct verdict){SUITED, "a work-group loads the terms of a repeated index together"};
  if (layout->count <= FEWEST_STAGED)
    return (struct verdict){ABLE, "one warp can move it all"};
  const bool packs = cx_fits_words(plan, job, PACK_BYTES);
  if (cx_common_row(job) >= (packs ? LONG_PACKED_ROW_BYTES / job->size : WARP))
    return (struct verdict){ABLE, "the tensors have long rows in common"};
  for (int axis = 0; axis < layout->rank; axis++)
    if (job->by_src[axis] != axis && layout->axes[job->by_src[axis]].src != 0)
      return (struct verdict){SUITED, "the tensors are fast along different axes"};
  if (layout->positions > 0 && !packs)
    return (struct verdict){SUITED, "rows are short, and a tile reads each index once"};
  return (struct verdict){ABLE, "the tensors have their axes in the same order"};
}

static int64_t tile_words(const struct gpu_job *job, int64_t bytes, int64_t words) {
  return cx_scaled(cx_min(bytes / cx_slot_bytes(job), words), job->job.geometry.tile_scale);
}

static void finish_launch(struct plan *plan, struct launch *launch, const struct gpu_job *job,
                          const struct box *box, int64_t local_bytes) {
  launch->tile = job->lanes;
  for (int axis = 0; axis < job->job.layout.rank; axis++)
    launch->tile *= box->blocks[axis];
  if (job->lanes > 1)
    cx_note(plan, "  a word is %" PRId64 " elements of the fastest axis\n", job->lanes);
  cx_note_tile(plan, &job->job, box->blocks);
  cx_end_grid(launch, job, launch->work.grid.pieces, local_bytes);
}

static struct launch *begin_launch(struct plan *plan, struct gpu_job *packed, const struct job *job) {
  cx_pack_job(packed, plan, job);
  if (job->move->indexing == INDEXES_DST)
    cx_plan_sort(plan, packed);
  return cx_begin_grid(plan, packed, KERNEL_STAGED);
}

static void plan_staged(struct plan *plan, const struct job *job) {
  struct gpu_job packed;
  struct launch *launch = begin_launch(plan, &packed, job);
  const bool has_long_runs = cx_direct.judge(plan, job).fitness != SUITED;
  const int64_t shared_out = packed.job.layout.count / cx_enough_groups(plan->limits);
  const int64_t least = tile_words(&packed, LEAST_TILE_BYTES, LEAST_TILE_WORDS);
  int64_t words = tile_words(&packed, TILE_BYTES, TILE_WORDS);
  while (words / 2 >= least && words > cx_scaled(shared_out, job->geometry.tile_scale))
    words /= 2;
  for (;; words = words * 3 / 4) {
    struct box box;
    cx_shape_box(&box, &packed.job, words, 0, has_long_runs ? cx_min(SUM_CHUNK, words) : 1);
    const int64_t local_bytes = cx_describe_box(&launch->work.grid, &packed, &box, box.blocks[box.long_axis]);
    if (local_bytes <= plan->limits->local_bytes) {
      finish_launch(plan, launch, &packed, &box, local_bytes);
      return;
    }
  }
}

const struct strategy cx_staged = {"staged", &cx_gpu_family, judge_staged, plan_staged};

static int64_t src_slices(const struct job *job) {
  const struct layout *layout = &job->layout;
  return job->move->indexing == INDEXES_SRC ? layout->bound : layout->axes[layout->positions].extent;
}

static bool has_good_runs(const struct box *box, const struct layout *layout, int64_t run) {
  const int64_t length = layout->axes[layout->positions].extent;
  const int64_t slice = layout->count / length;
  return box->dst_run >= cx_min(run, slice * length) && box->src_run >= cx_min(run, slice * box->rows);
}

/* Returns the bytes of local memory, which are past the limit if not even one word of each slice fits. */
static int64_t fit_picks(struct box *box, struct grid *grid, const struct gpu_job *packed,
                         const struct limits *limits) {
  const struct layout *layout = &packed->job.layout;
  const int64_t length = layout->axes[layout->positions].extent;
  const int64_t rows = src_slices(&packed->job);
  const int64_t chunk = cx_min(divide_up(length, divide_up(length, PICKED_CHUNK)), limits->local_bytes / 64);
  const int64_t room = limits->local_bytes / cx_slot_bytes(packed);
  const int64_t most = MOST_PICKED_ELEMENTS / packed->lanes;
  const int64_t widest = cx_scaled(most / length, packed->job.geometry.tile_scale);
  int64_t words =
      cx_max(cx_min(tile_words(packed, TILE_BYTES, TILE_WORDS), rows * widest), rows * PICKED_WIDTH);
  cx_shape_box(box, &packed->job, words, rows, chunk);
  while (words < room && !has_good_runs(box, layout, PICKED_RUN))
    cx_shape_box(box, &packed->job, words *= 2, rows, chunk);
  grid->length = length;
  for (words = cx_min(words, room);; words = words * 7 / 8) {
    cx_shape_box(box, &packed->job, words, rows, chunk);
    const int64_t width = divide_up(layout->count / length, box->tiles);
    const int64_t shares =
        packed->job.move->indexing == INDEXES_DST ? 1 : divide_up(cx_enough_groups(limits), box->tiles);
    const int64_t span = cx_max(divide_up(length, shares), cx_max(most / width, rows));
    box->blocks[layout->positions] = cx_min(chunk, span);
    const int64_t local_bytes = cx_describe_box(grid, packed, box, cx_min(span, length));
    if (local_bytes <= limits->local_bytes || words <= rows)
      return local_bytes;
  }
}

static struct verdict judge_picks(const struct plan *plan, const struct job *job) {
  const struct layout *layout = &job->layout;
  if (!can_stage(job))
    return no_stage;
  if (layout->positions < 0 || (job->move->indexing == INDEXES_DST && layout->index_rank > 1))
    return (struct verdict){UNABLE, "there is no index with evenly spaced slices of src"};
  static const struct verdict too_long = {UNABLE, "src's indexed axis does not fit local memory"};
  const int64_t length = layout->axes[layout->positions].extent;
  const int64_t rows = src_slices(job);
  if (rows == 0 || rows >= BLOCK_LIMIT || rows > cx_longest_block(&layout->axes[layout->positions]) ||
      rows * job->size > plan->limits->local_bytes)
    return too_long;
  struct gpu_job packed;
  struct grid grid = {.positions = NO_AXIS};
  struct box box;
  cx_pack_job(&packed, plan, job);
  if (fit_picks(&box, &grid, &packed, plan->limits) > plan->limits->local_bytes)
    return too_long;
  const int64_t slice_bytes = cx_abs(layout->axes[layout->positions].src) * job->size;
  if (rows * cx_min(slice_bytes, SECTOR_BYTES) > cx_times(length, SECTORS_PER_ENTRY * SECTOR_BYTES))
    return (struct verdict){WASTEFUL, "the index names few of the slices"};
  if (layout->count <= FEWEST_STAGED ||
      !has_good_runs(&box, &packed.job.layout, SECTOR_BYTES * 2 / packed.job.size))
    return (struct verdict){ABLE, "beside all the slices, a tile has little room for other axes"};
  if (slice_bytes > 0 && slice_bytes < SECTOR_BYTES && rows * slice_bytes > 2 * SECTOR_BYTES &&
      layout->count / length > 1)
    return (struct verdict){SUITED, "the index picks among neighbours in src"};
  if (length >= rows + rows / 2)
    return (struct verdict){SUITED, "slices are named more than once, and are read once"};
  return (struct verdict){ABLE, "slices are far apart in src, and need not repeat"};
}

static void plan_picks(struct plan *plan, const struct job *job) {
  struct gpu_job packed;
  struct box box;
  struct launch *launch = begin_launch(plan, &packed, job);
  const int64_t local_bytes = fit_picks(&box, &launch->work.grid, &packed, plan->limits);
  finish_launch(plan, launch, &packed, &box, local_bytes);
}

const struct strategy cx_picks = {"picks", &cx_gpu_family, judge_picks, plan_picks};
