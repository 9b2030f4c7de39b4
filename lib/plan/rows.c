/* "rows": straight from src to dst. It can do any layout, and suits those with one fast axis in common. */
#include "plan/tiling.h"
#include "plan/knob.h"

/* Long enough that the start of a row, which is not prefetched, does not show. */
enum { ROW_BYTES = 1 << 20 };

static enum fitness rows_fitness(const struct plan *plan, const struct job *job) {
  (void)plan;
  return cx_sums_halves(job->move) ? UNABLE : SUITED;
}

static void plan_rows(struct plan *plan, const struct job *job) {
  const bool has_src = job->move->combine != COMBINE_FILL;
  const bool is_far = job->footprint > K(RNEAR, 6) * plan->limits->cache_bytes;
  const int64_t row = job->layout.rank && job->layout.positions != 0 ? cx_min(job->layout.axes[0].extent, ROW_BYTES) : 1;
  const struct tile_goals goals = {.row = ROW_BYTES / job->size,
                                   .dst_run = cx_max(K(RD, 64), cx_min(row * K(RE, 16), K(RM, 4096))),
                                   .src_run = has_src ? K(RS, 256) / job->size : 0,
                                   .least = row == 1 && is_far ? K(RF, 8192) : K(RL, 1 << 20),
                                   .most = INT32_MAX,
                                   .has_long_chunks = cx_wants_long_chunks(job),
                                   .holds_positions = true};
  cx_add_walk(plan, job, goals, &(struct method){KERNEL_ROWS, is_far, cx_streams(job, plan->limits), NULL, cx_share_tiles});
}

const struct strategy cx_rows = {"rows", rows_fitness, plan_rows};
