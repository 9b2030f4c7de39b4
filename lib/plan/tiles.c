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
  const bool is_far = cx_is_far(job, plan->limits);
  const int64_t size = cx_dtype(job->move->src.dtype)->size;
  const int64_t local_bytes = plan->limits->local_bytes;
  struct tile_goals goals = {.dst_run = (is_far ? K(FD, 1024) : K(ND, 512)) / size,
                             .src_run = (is_far ? K(FS, 512) : K(NS, 128)) / size,
                             .least = (is_far ? K(FL, 16384) : K(NL, 16384)) / size,
                             .most = cx_min(is_far ? K(FM, 768 * 1024) : K(NM, 64 * 1024), local_bytes / 2) / size,
                             .table = cx_table_limit(local_bytes / 2)};
  /* Padding can make a narrow tile larger than was reckoned. */
  for (;; goals.most /= 2, goals.table = divide_up(goals.table, 2)) {
    struct tiling tiling;
    goals.row = has_row(&job->layout) ? goals.most : 0;
    cx_shape_tiles(&tiling, job, &goals);
    cx_share_tiles(&tiling, job, plan->limits);
    const struct launch *launch = cx_add_walk(plan, job, &tiling, KERNEL_TILES, choose_pitch(&tiling, &job->layout));
    if ((int64_t)launch->local_bytes <= local_bytes || goals.most < 2)
      return;
    plan->count--;
  }
}

const struct strategy cx_tiles = {"tiles", tiles_fitness, plan_tiles};
