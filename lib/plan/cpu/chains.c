/* "chains": lists the positions that name each slice, then sums along each chain. */
#include "cpu/chain.h"
#include "plan/cpu/tiling.h"

static struct verdict judge_chains(const struct plan *plan, const struct job *job) {
  (void)plan;
  return cx_needs_sums(job) ? (struct verdict){SUITED, "takes all the terms of a slice together"}
                            : (struct verdict){UNABLE, "the reduction can be kept in dst"};
}

static void share_nothing(struct tiling *tiling, const struct job *job, const struct limits *limits) {
  (void)tiling;
  (void)job;
  (void)limits;
}

/* One tile that is all index. */
static void plan_list(struct plan *plan, const struct job *job, int64_t scratch) {
  struct job index = *job;
  index.by_src[0] = 0;
  index.layout.axes[0] = job->layout.axes[job->layout.positions];
  index.layout.rank = 1;
  index.layout.positions = 0;
  const struct tile_goals goals = {.dst_run = INT32_MAX, .most = INT32_MAX};
  struct launch *launch =
      cx_add_walk(plan, &index, goals, &(struct method){.kernel = KERNEL_LIST, .share = share_nothing});
  launch->program = cx_program_key(KERNEL_LIST, COMBINE_ASSIGN, CLX_U64, CLX_U64);
  launch->dst = cx_scratch;
  launch->src = NULL;
  launch->work.walk.scratch = scratch;
}

/* Chains whose slices share cache lines stay with one core. */
static void share_chains(struct tiling *tiling, const struct job *slice, const struct limits *limits) {
  const int64_t wanted = cx_wanted_parts(slice, limits);
  tiling->index_parts = cx_index_is_fast(slice) ? 1 : cx_max(cx_min(wanted, slice->layout.bound), 1);
  tiling->tile_parts = cx_max(cx_min(cx_tile_count(tiling, &slice->layout), wanted / tiling->index_parts), 1);
}

/* The tiles cover one slice. */
static void plan_sums(struct plan *plan, const struct job *job, int64_t scratch) {
  const int64_t positions = job->layout.axes[job->layout.positions].extent;
  struct job slice = *job;
  slice.layout.rank--;
  slice.layout.positions = -1;
  for (int axis = job->layout.positions; axis < slice.layout.rank; axis++)
    slice.layout.axes[axis] = job->layout.axes[axis + 1];
  cx_order_by_src(&slice.layout, slice.by_src);
  /* A strided row takes a cache line for each element, and the next chain wants those lines again. */
  const bool is_dense = slice.layout.rank && slice.layout.axes[0].dst == 1 && slice.layout.axes[0].src == 1;
  const int64_t row = is_dense ? SUMMED_ROW : SUMMED_ROW / 8;
  const struct tile_goals goals = {.row = row, .dst_run = row, .most = SUMMED_ROW};
  struct launch *launch =
      cx_add_walk(plan, &slice, goals,
                  &(struct method){.kernel = KERNEL_CHAINS,
                                   .prefetches = job->footprint > plan->limits->cache_bytes,
                                   .share = share_chains});
  launch->index = cx_scratch;
  launch->work.walk.scratch = scratch;
  launch->work.walk.index.bound = job->layout.bound;
  launch->work.walk.index.excludes_self = job->move->excludes_self;
  launch->work.walk.axes[launch->work.walk.rank].extent = positions;
}

static void plan_chains(struct plan *plan, const struct job *job) {
  /* A broadcast index can be far longer than any memory; that plan is refused for its size. */
  const int64_t positions = cx_min(job->layout.axes[job->layout.positions].extent, INT64_C(1) << 52);
  const int64_t words = chain_memory(0, positions, job->layout.bound).end;
  const int64_t scratch = cx_take_scratch(plan, words * 8) / 8;
  plan_list(plan, job, scratch);
  plan_sums(plan, job, scratch);
}

const struct strategy cx_chains = {"chains", &cx_cpu_family, judge_chains, plan_chains, true};
