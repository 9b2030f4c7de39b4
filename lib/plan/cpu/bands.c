/* "bands": straight from src to dst, a vector of dst at a time, for layouts without long rows in common. */
#include "plan/cpu/tiling.h"

/* A row of this many elements fills enough of a vector by itself. */
enum { LONG_ROW = 12 };

/* Up to this stride, a vector holds enough elements of an axis to be worth loading, unless they have 8 bytes.
 */
enum { WIDEST_STRIDE = 4 };

/* Its prefetcher costs more than the one for runs, and pays only this much further out. */
enum { FAR_FACTOR = 3 };

/* In the cache, small tables are cheap to build. Beyond it, memory wants long runs. */
static const struct tile_bytes near_tile = {
    .dst_run = 128, .src_run = 128, .least = 16384, .most = 256 << 10};
static const struct tile_bytes far_tile = {
    .dst_run = 512, .src_run = 1024, .least = 32768, .most = 256 << 10};

/* Windows that hold positions are found anew for each chunk, so they must serve several times. */
static bool serves_often(const struct layout *layout) {
  if (layout->positions < 0 || layout->positions > 1)
    return true;
  int64_t uses = layout->count;
  for (int axis = 0; axis <= layout->positions; axis++)
    uses /= layout->axes[axis].extent;
  return uses >= FEWEST_USES;
}

/* Such rows can have the windows to themselves. */
static bool has_long_slices(const struct layout *layout) {
  return layout->positions == 1 && layout->axes[0].extent >= LONG_ROW;
}

static struct verdict judge_bands(const struct plan *plan, const struct job *job) {
  (void)plan;
  const struct layout *layout = &job->layout;
  const struct move *move = job->move;
  if (!cx_has_lanes(move->combine, move->dst.dtype, move->src.dtype) || layout->count == 0)
    return (struct verdict){UNABLE, "the elements do not combine as plain vectors"};
  if (layout->count < FEWEST_TRANSPOSED || !(serves_often(layout) || has_long_slices(layout)))
    return (struct verdict){ABLE, "too little would be moved to pay for its tables"};
  const struct axis *fastest = &layout->axes[0];
  if (layout->positions == 0)
    return (struct verdict){SUITED, "the index runs along dst's fastest axis"};
  if (fastest->dst == 1 && (fastest->src == 1 || fastest->src == 0))
    return fastest->extent < LONG_ROW ? (struct verdict){SUITED, "rows are too short to fill a vector"}
                                      : (struct verdict){ABLE, "the tensors have long rows in common"};
  if (job->by_src[0] != 0)
    return (struct verdict){SUITED, "the tensors are fast along different axes"};
  return job->size < 8 && fastest->dst <= WIDEST_STRIDE && cx_abs(fastest->src) <= WIDEST_STRIDE
             ? (struct verdict){SUITED, "rows have small gaps"}
             : (struct verdict){ABLE, "rows have gaps too wide for vectors"};
}

static int64_t band_pitch(const struct tiling *tiling, const struct layout *layout) {
  (void)tiling;
  (void)layout;
  return BAND;
}

static void plan_bands(struct plan *plan, const struct job *job) {
  const bool is_far = job->footprint / FAR_FACTOR > cx_near_bytes(plan->limits);
  const bool has_src = job->move->combine != COMBINE_FILL;
  struct tile_goals goals = cx_goals_of(is_far ? &far_tile : &near_tile, job->size);
  goals.src_run = has_src ? goals.src_run : 0;
  if (has_long_slices(&job->layout) && !serves_often(&job->layout))
    goals.dst_run = cx_min(goals.dst_run, job->layout.axes[0].extent);
  goals.dst_first = LONG_ROW;
  goals.has_long_chunks = cx_wants_long_chunks(job);
  const struct method method = {KERNEL_BANDS, is_far, false, has_src ? band_pitch : NULL, cx_share_tiles};
  cx_add_walk(plan, job, goals, &method);
}

const struct strategy cx_bands = {"bands", &cx_cpu_family, judge_bands, plan_bands, false};
