/* "staged": through a tile in local memory, so that both tensors are met in their own order. */
#include "plan/classes.h"
#include "plan/gpu/box.h"

/* A smaller tile does not pay for its tables. */
enum { LEAST_TILE_WORDS = 1024, LEAST_TILE_BYTES = 4096 };

/* Without a stage, rows waste little of their sectors if they fill a warp, or this much in packs. */
enum { LONG_PACKED_ROW_BYTES = 2 * SECTOR_BYTES };

/* A long run is summed a chunk at a time, with a wait for memory before each. */
enum { SUM_CHUNK = 32 };

static struct verdict judge_staged(const struct plan *plan, const struct job *job) {
  const struct layout *layout = &job->layout;
  if (!cx_can_stage(job))
    return cx_no_stage;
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

static void plan_staged(struct plan *plan, const struct job *job) {
  struct gpu_job packed;
  struct launch *launch = cx_begin_staged(plan, &packed, job);
  const bool has_long_runs = cx_direct.judge(plan, job).fitness != SUITED;
  const int64_t shared_out = packed.job.layout.count / cx_enough_groups(plan->limits);
  const int64_t least = cx_tile_words(&packed, LEAST_TILE_BYTES, LEAST_TILE_WORDS);
  int64_t words = cx_tile_words(&packed, TILE_BYTES, TILE_WORDS);
  while (words / 2 >= least && words > cx_scaled(shared_out, job->geometry.tile_scale))
    words /= 2;
  for (;; words = words * 3 / 4) {
    struct box box;
    cx_shape_box(&box, &packed.job, words, 0, has_long_runs ? cx_min(SUM_CHUNK, words) : 1);
    const int64_t local_bytes = cx_describe_box(&launch->work.grid, &packed, &box, box.blocks[box.long_axis]);
    if (local_bytes <= plan->limits->local_bytes) {
      cx_end_staged(plan, launch, &packed, &box, local_bytes);
      return;
    }
  }
}

const struct strategy cx_staged = {"staged", &cx_gpu_family, judge_staged, plan_staged, true};
