/* "bands": straight from src to dst, a vector of dst at a time, for layouts without long rows in common. */
#include "plan/tiling.h"
#include "plan/knob.h"

static enum fitness bands_fitness(const struct plan *plan, const struct job *job) {
  (void)plan;
  const struct layout *layout = &job->layout;
  const struct move *move = job->move;
  if (!cx_has_lanes(move->combine, move->dst.dtype, move->src.dtype) || layout->count == 0)
    return UNABLE;
  if (layout->count < K(BMIN, 64))
    return ABLE;
  const struct axis *fastest = &layout->axes[0];
  if (layout->positions == 0)
    return layout->rank > 1 ? SUITED : ABLE;
  if (fastest->dst == 1 && (fastest->src == 1 || fastest->src == 0))
    return fastest->extent < K(BROW, 12) ? SUITED : ABLE;
  return job->by_src[0] != 0 || (fastest->dst <= 4 && cx_abs(fastest->src) <= 4) ? SUITED : ABLE;
}

static int64_t band_pitch(const struct tiling *tiling, const struct layout *layout) {
  (void)tiling;
  (void)layout;
  return BAND;
}

static void plan_bands(struct plan *plan, const struct job *job) {
  const bool is_far = job->footprint > K(NEAR, 24) * plan->limits->cache_bytes;
  const bool has_src = job->move->combine != COMBINE_FILL;
  const struct tile_goals goals = {.dst_run = (is_far ? K(BFD, 1024) : K(BND, 128)) / job->size,
                                   .src_run = has_src ? (is_far ? K(BFS, 512) : K(BNS, 128)) / job->size : 0,
                                   .dst_first = K(BDF, 12),
                                   .least = (is_far ? K(BFL, 32768) : K(BNL, 4096)) / job->size,
                                   .most = K(BM, 256 * 1024) / job->size,
                                   .has_long_chunks = cx_wants_long_chunks(job)};
  cx_add_walk(plan, job, goals, &(struct method){KERNEL_BANDS, is_far, false, has_src ? band_pitch : NULL, cx_share_tiles});
}

const struct strategy cx_bands = {"bands", bands_fitness, plan_bands};
