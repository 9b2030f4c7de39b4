/* "rows": straight from src to dst. It can do any layout, and suits those with long rows in common. */
#include "plan/cpu/tiling.h"

/* Long enough that starting a row, or a tile, does not show. */
enum { ROW_BYTES = 1 << 20, TILE_ELEMENTS = 1 << 20 };

/* Single elements are prefetched a tile ahead, so there a tile must fit the cache. */
enum { PREFETCHED_ELEMENTS = 8192 };

/* A table across of this many rows, within these bounds in elements, is quick to build and to search for
 * runs. */
enum { ROWS_ACROSS = 32, SHORTEST_DST_RUN = 64, LONGEST_DST_RUN = 4096 };

/* Short rows that are neighbours in src go in one tile, since memory wants long runs. */
enum { SRC_RUN_BYTES = 16 * LINE_BYTES };

/* The processor prefetches a row of a page or more by itself, so ours pays only this much further out. */
enum { LONG_ROW_FACTOR = 2 };

static struct verdict judge_rows(const struct plan *plan, const struct job *job) {
  (void)plan;
  return cx_needs_sums(job) ? cx_has_no_sums : (struct verdict){SUITED, "takes any layout, a run at a time"};
}

static void plan_rows(struct plan *plan, const struct job *job) {
  const struct layout *layout = &job->layout;
  const int64_t row = layout->rank && layout->positions != 0 ? layout->axes[0].extent : 1;
  const int64_t factor = row >= PAGE_BYTES / job->size ? LONG_ROW_FACTOR : 1;
  const bool is_far = job->footprint / factor > cx_near_bytes(plan->limits);
  const struct tile_goals goals = {
      .row = ROW_BYTES / job->size,
      .dst_run = cx_max(SHORTEST_DST_RUN, cx_min(cx_times(row, ROWS_ACROSS), LONGEST_DST_RUN)),
      .src_run = job->move->combine == COMBINE_FILL ? 0 : SRC_RUN_BYTES / job->size,
      .least = row == 1 && is_far ? PREFETCHED_ELEMENTS : TILE_ELEMENTS,
      .most = INT32_MAX,
      .has_long_chunks = cx_wants_long_chunks(job),
      .holds_positions = true,
  };
  const struct method method = {KERNEL_ROWS, is_far, cx_streams(job, plan->limits), NULL, cx_share_tiles};
  cx_add_walk(plan, job, goals, &method);
}

const struct strategy cx_rows = {"rows", &cx_cpu_family, judge_rows, plan_rows, false};
