/* "tiles": through local memory, so that both dst and src are walked in long runs. */
#include "plan/tiling.h"
#include "plan/knob.h"

/* Whether the fastest axis of dst is contiguous in src too. */
static bool has_row(const struct layout *layout) {
  return layout->rank > 0 && layout->positions != 0 && layout->axes[0].src == 1;
}

static enum fitness tiles_fitness(const struct plan *plan, const struct job *job) {
  const struct layout *layout = &job->layout;
  if (job->move->combine == COMBINE_FILL || cx_sums_halves(job->move) || layout->count == 0)
    return UNABLE;
  if (layout->rank < 2 || job->layout.count < K(TMIN, 64))
    return ABLE;
  const bool streams = cx_streams(job, plan->limits) && K(TILES, 1);
  if (has_row(layout))
    return streams && layout->axes[0].extent * job->size < K(TROW, 512) ? SUITED : ABLE;
  if (job->by_src[0] == 0 || layout->axes[0].src == 0)
    return ABLE;
  const struct move *move = job->move;
  if (!cx_has_lanes(move->combine, move->dst.dtype, move->src.dtype))
    return SUITED;
  return streams && !(move->indexing == INDEXES_DST && layout->positions == 0) ? SUITED : ABLE;
}

/* Rows that follow one another in dst do so in the stage too, and are written as one run. Others are padded to
 * an odd number of bands, so that a column spreads over the cache. */
static int64_t choose_pitch(const struct tiling *tiling, const struct layout *layout) {
  const int64_t width = cx_group_size(tiling, ROW) * cx_group_size(tiling, ACROSS);
  for (int at = 0; at < tiling->placed; at++) {
    const int axis = tiling->order[at];
    if (tiling->groups[axis] != DOWN)
      continue;
    if (layout->axes[axis].dst == width && width % (8 * BAND) != 0)
      return width;
    break;
  }
  return (divide_up(width, BAND) | 1) * BAND;
}

static void plan_tiles(struct plan *plan, const struct job *job) {
  const bool is_far = job->footprint > K(RNEAR, 6) * plan->limits->cache_bytes;
  const int64_t size = cx_dtype(job->move->src.dtype)->size;
  const struct tile_goals goals = {.row = has_row(&job->layout) ? INT32_MAX : 0,
                                   .dst_run = (is_far ? K(FD, 1024) : K(ND, 512)) / size,
                                   .src_run = (is_far ? K(FS, 512) : K(NS, 128)) / size,
                                   .least = 16384 / size,
                                   .most = (is_far ? K(FM, 768 * 1024) : K(NM, 64 * 1024)) / size};
  cx_add_walk(plan, job, goals, &(struct method){KERNEL_TILES, is_far, cx_streams(job, plan->limits), choose_pitch, cx_share_tiles});
}

const struct strategy cx_tiles = {"tiles", tiles_fitness, plan_tiles};
