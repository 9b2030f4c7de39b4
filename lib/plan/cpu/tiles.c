/* "tiles": transposes through local memory, so that dst is written in long runs. That lets results be
 * streamed, and any conversion or sum be done on a dense row. */
#include "plan/cpu/tiling.h"

/* A near tile stays in the first-level cache. A far one, with the next prefetched, stays in the second. */
static const struct tile_bytes near_tile = {.dst_run = 512, .src_run = 128, .least = 16384, .most = 64 << 10};
static const struct tile_bytes far_tile = {
    .dst_run = 2048, .src_run = 256, .least = 16384, .most = 768 << 10};

/* Shorter runs have too many partly written lines to be worth streaming. */
enum { SHORTEST_DST_RUN = 64 };

/* Whether it converts pixels of three or four bytes to long planes. */
static bool splits_channels(const struct job *job) {
  const struct axis *fastest = &job->layout.axes[0];
  return job->move->dst.dtype != job->move->src.dtype && cx_dtype(job->move->src.dtype)->size == 1 &&
         job->size > 1 && fastest->dst == 1 && (fastest->src == 3 || fastest->src == 4) &&
         fastest->extent >= FEWEST_TRANSPOSED;
}

static struct verdict judge_tiles(const struct plan *plan, const struct job *job) {
  const struct layout *layout = &job->layout;
  const struct move *move = job->move;
  if (cx_needs_sums(job))
    return cx_has_no_sums;
  if (move->combine == COMBINE_FILL || layout->count == 0)
    return (struct verdict){UNABLE, "there is nothing to stage"};
  if (layout->count < FEWEST_TRANSPOSED || job->by_src[0] == 0 || layout->axes[0].src == 0)
    return (struct verdict){ABLE, "there is little or nothing to transpose"};
  if (splits_channels(job))
    return (struct verdict){ABLE, "a row at a time, vectors can pick an image's channels apart"};
  if (!cx_has_lanes(move->combine, move->dst.dtype, move->src.dtype))
    return (struct verdict){SUITED, "it transposes elements that do not combine as plain vectors"};
  const bool has_dst_runs = move->indexing != INDEXES_DST || layout->positions != 0;
  return has_dst_runs && cx_streams(job, plan->limits)
             ? (struct verdict){SUITED, "it transposes more than the caches hold, and can write around them"}
             : (struct verdict){ABLE, "the results go through the caches anyway"};
}

/* Rows that follow one another in dst do so in the stage too, and are written as one run. Others, and those
 * that would fall on few sets of the cache, are padded to an odd number of bands. */
static int64_t choose_pitch(const struct tiling *tiling, const struct layout *layout) {
  const int64_t width = cx_group_size(tiling, ACROSS);
  int at = 0;
  while (at < tiling->placed && tiling->groups[tiling->order[at]] != DOWN)
    at++;
  const bool follows = at < tiling->placed && layout->axes[tiling->order[at]].dst == width;
  return follows && width % (INT64_C(8) * BAND) != 0 ? width : (divide_up(width, BAND) | 1) * BAND;
}

static void plan_tiles(struct plan *plan, const struct job *job) {
  const bool is_far = cx_is_far(job, plan->limits);
  const struct method method = {KERNEL_TILES, is_far, cx_streams(job, plan->limits), choose_pitch,
                                cx_share_tiles};
  struct tile_goals goals =
      cx_goals_of(is_far ? &far_tile : &near_tile, cx_dtype(job->move->src.dtype)->size);
  /* An index along src's fastest axis wants all of that axis in a tile, if dst's runs can make room. */
  const struct layout *layout = &job->layout;
  if (job->move->indexing == INDEXES_SRC && job->by_src[0] == layout->positions) {
    const int64_t room = goals.most / 2 / cx_max(layout->bound, layout->axes[layout->positions].extent);
    goals.dst_run = room >= SHORTEST_DST_RUN ? cx_min(goals.dst_run, room) : goals.dst_run;
  }
  cx_add_walk(plan, job, goals, &method);
}

const struct strategy cx_tiles = {"tiles", &cx_cpu_family, judge_tiles, plan_tiles, false};
