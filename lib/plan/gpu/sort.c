/* Sorts the index's entries by slice, keeping repeats in order, so that each slice of dst has one writer. */
#include "plan/gpu/gpu.h"

/* Up to here, comparing all pairs in one launch beats the several launches of a radix sort. */
enum { MOST_RANKED = 4096 };

/* In a radix sort every work-group reads the counts of all, so each should have many times more positions
 * than there are work-groups. Its own counts have 32 bits. */
enum { POSITIONS_PER_COUNT = 32, LEAST_SPAN = 1024, MOST_SPAN = 1 << 30 };

/* A broadcast index can be far longer than any memory; that plan is refused for its size. */
static const int64_t ABSURD_LENGTH = INT64_C(1) << 52;

static struct launch *begin_step(struct plan *plan, const struct gpu_job *job, enum kernel kernel,
                                 struct pass pass) {
  struct launch *launch = cx_begin_grid(plan, job, kernel);
  launch->program = cx_program_key(kernel, COMBINE_ASSIGN, CLX_U32, CLX_U32);
  launch->program.is_wide = job->program.is_wide;
  launch->dst = cx_scratch;
  launch->src = NULL;
  launch->work.grid.as.pass = pass;
  return launch;
}

static int64_t take_list(struct plan *plan, const struct gpu_job *job, int64_t length) {
  const int64_t entry_bytes = 2 * cx_offset_bytes(job);
  return cx_take_scratch(plan, length * entry_bytes) / entry_bytes;
}

static int64_t radix_groups(const struct limits *limits, int64_t length) {
  int64_t groups = 1;
  while (groups < 2 * cx_enough_groups(limits) && 2 * groups * LEAST_SPAN <= length &&
         4 * groups * groups * POSITIONS_PER_COUNT <= length)
    groups *= 2;
  return cx_max(groups, divide_up(length, MOST_SPAN));
}

static void plan_radix(struct plan *plan, struct gpu_job *job, int64_t length) {
  enum { MASK_BYTES = DIGITS * 4 };
  const int64_t table_bytes = DIGITS * cx_offset_bytes(job);
  const int64_t most_items = (plan->limits->local_bytes - table_bytes) / MASK_BYTES * WARP;
  const int64_t work_group = cx_min(job->work_group, most_items);
  const int64_t span = divide_up(length, radix_groups(plan->limits, length));
  const int64_t groups = divide_up(length, span);
  const int64_t counts = cx_take_scratch(plan, groups * table_bytes) / cx_offset_bytes(job);
  int64_t lists[2] = {take_list(plan, job, length), 0};
  if (job->job.layout.bound >= DIGITS)
    lists[1] = take_list(plan, job, length);
  for (int digit = 0; digit == 0 || (uint64_t)job->job.layout.bound >> (digit * DIGIT_BITS - 1) > 1;
       digit++) {
    const struct pass pass = {span, lists[digit % 2], counts, (int64_t)digit * DIGIT_BITS};
    cx_end_grid(begin_step(plan, job, KERNEL_COUNT_DIGITS, pass), job, groups, MASK_BYTES);
    struct launch *place = begin_step(plan, job, KERNEL_PLACE_DIGITS, pass);
    place->work_group = (size_t)work_group;
    place->may_fail = place->needs_number = false;
    cx_end_grid(place, job, groups,
                table_bytes + cx_max(table_bytes, divide_up(work_group, WARP) * MASK_BYTES));
    job->list = pass.to;
    job->is_sorted = true;
  }
}

void cx_plan_sort(struct plan *plan, struct gpu_job *job) {
  const int64_t length = cx_min(job->job.layout.axes[job->job.layout.positions].extent, ABSURD_LENGTH);
  const int64_t rank_bytes = RANKED_TOGETHER * (int64_t)sizeof(u32) + length * cx_offset_bytes(job);
  if (length > MOST_RANKED || rank_bytes > plan->limits->local_bytes) {
    plan_radix(plan, job, length);
    return;
  }
  job->list = take_list(plan, job, length);
  cx_end_grid(begin_step(plan, job, KERNEL_RANK, (struct pass){.to = job->list}), job,
              divide_up(length, RANKED_TOGETHER), rank_bytes);
  job->is_sorted = true;
}
