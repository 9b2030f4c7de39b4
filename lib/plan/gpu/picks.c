/* "picks": a tile in local memory holds all the slices of src, and the index picks among them there. */
#include "plan/gpu/box.h"

/* A stage of all slices gets as much local memory as it needs for runs of this many words, and for each entry
 * to serve several words. */
enum { PICKED_RUN = WARP, PICKED_WIDTH = 8, PICKED_CHUNK = 256 };

/* Past this much for a work-group, tiles get narrower, and then a long index is shared out, though each share
 * stages again. */
enum { MOST_PICKED_ELEMENTS = 16 << 10 };

/* Shorter runs waste too much of their sectors, and a warp reads this much of an axis at once anyway. */
enum { LEAST_RUN_BYTES = 2 * SECTOR_BYTES };

/* These waste less than a shuffled index does along a long axis, where it takes a sector for each word. */
enum { NARROW_RUN_BYTES = SECTOR_BYTES / 2 };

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
      cx_max(cx_min(cx_tile_words(packed, TILE_BYTES, TILE_WORDS), rows * widest), rows * PICKED_WIDTH);
  cx_shape_box(box, &packed->job, words, rows, chunk);
  while (words < room && !has_good_runs(box, layout, PICKED_RUN))
    cx_shape_box(box, &packed->job, words *= 2, rows, chunk);
  grid->length = length;
  for (words = cx_min(words, room);; words = words * 7 / 8) {
    cx_shape_box(box, &packed->job, words, rows, chunk);
    const int64_t width = cx_max(divide_up(layout->count / length, box->tiles), 1);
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
  if (!cx_can_stage(job))
    return cx_no_stage;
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
  if (rows * cx_min(slice_bytes, SECTOR_BYTES) > cx_times(length, SECTOR_BYTES))
    return (struct verdict){WASTEFUL, "the index names few of the slices"};
  const bool has_neighbours = slice_bytes > 0 && slice_bytes < SECTOR_BYTES &&
                              rows * slice_bytes > LEAST_RUN_BYTES && layout->count / length > 1;
  const int64_t run_bytes = has_neighbours && rows > PICKED_CHUNK ? NARROW_RUN_BYTES : LEAST_RUN_BYTES;
  if (layout->count <= FEWEST_STAGED || !has_good_runs(&box, &packed.job.layout, run_bytes / packed.job.size))
    return (struct verdict){ABLE, "beside all the slices, a tile has little room for other axes"};
  if (has_neighbours)
    return (struct verdict){SUITED, "the index picks among neighbours in src"};
  if (length >= rows + rows / 2)
    return (struct verdict){SUITED, "slices are named more than once, and are read once"};
  return (struct verdict){ABLE, "slices are far apart in src, and need not repeat"};
}

static void plan_picks(struct plan *plan, const struct job *job) {
  struct gpu_job packed;
  struct box box;
  struct launch *launch = cx_begin_staged(plan, &packed, job);
  const int64_t local_bytes = fit_picks(&box, &launch->work.grid, &packed, plan->limits);
  cx_end_staged(plan, launch, &packed, &box, local_bytes);
}

const struct strategy cx_picks = {"picks", &cx_gpu_family, judge_picks, plan_picks, true};
