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
  const int64_t row = job->layout.rank && job->layout.positions != 0 ? cx_min(job->layout.axes[0].extent, ROW_BYTES) : 1;
  const struct tile_goals goals = {.row = ROW_BYTES / job->size,
                                   .dst_run = cx_max(K(RD, 64), cx_min(row * K(RE, 16), K(RM, 4096))),
                                   .src_run = has_src ? K(RS, 256) / job->size : 0,
                                   .least = row == 1 && cx_is_far(job, plan->limits) ? K(RF, 8192) : K(RL, 1 << 20),
                                   .most = INT32_MAX,
 .holds_positions = true,
                                   .table = cx_table_limit(plan->limits->local_bytes)};
  struct tiling tiling;
  cx_shape_tiles(&tiling, job, &goals);
  cx_share_tiles(&tiling, job, plan->limits);
  cx_add_walk(plan, job, &tiling, KERNEL_ROWS, 0);
}

const struct strategy cx_rows = {"rows", rows_fitness, plan_rows};
