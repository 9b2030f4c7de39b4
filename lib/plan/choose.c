/* Picks a strategy and a geometry for one step: the forced, else the tuned, else the first that is suited. */
#include "common/identity.h"
#include "plan/classes.h"
#include "plan/explain.h"

static clx_choice choose_geometry(const struct plan *plan, struct job *job) {
  const struct plan_options *options = plan->options;
  job->geometry = options->forced;
  if (cx_is_set(options->forced))
    return CLX_CHOICE_FORCED;
  if (!options->tuned)
    return CLX_CHOICE_PLANNED;
  const struct geometry tuned = options->tuned[cx_class_of(job)];
  if (!cx_is_set(tuned) || (tuned.strategy && tuned.strategy->judge(plan, job).fitness < ABLE))
    return CLX_CHOICE_PLANNED;
  job->geometry = tuned;
  return CLX_CHOICE_TUNED;
}

static const struct strategy *choose_strategy(const struct plan *plan, const struct job *job) {
  const struct strategy *wanted = job->geometry.strategy;
  if (wanted && wanted->judge(plan, job).fitness != UNABLE)
    return wanted;
  const struct strategy *const *strategy = plan->options->family->strategies;
  while (strategy[1] && (*strategy)->judge(plan, job).fitness != SUITED)
    strategy++;
  return *strategy;
}

struct move cx_fill_of_identity(const struct move *move) {
  const struct dtype *dtype = cx_dtype(move->dst.dtype);
  struct move fill = *move;
  fill.operation = 0;
  fill.combine = COMBINE_FILL;
  fill.src = (clx_tensor){0};
  fill.value = identity_of(move->combine, dtype->kind, dtype->size);
  fill.excludes_self = false;
  return fill;
}

const struct strategy *cx_plan_step(struct plan *plan, const struct move *move) {
  struct job job;
  job.move = move;
  cx_make_layout(&job.layout, move);
  job.size = cx_max(cx_dtype(move->dst.dtype)->size, cx_dtype(move->src.dtype)->size);
  job.bytes = cx_times(job.layout.count, job.size);
  cx_order_by_src(&job.layout, job.by_src);
  job.footprint = cx_footprint(&job.layout, move, job.by_src);
  const clx_choice choice = choose_geometry(plan, &job);
  const struct strategy *strategy = choose_strategy(plan, &job);
  if (move->excludes_self && !strategy->starts_anew) {
    const struct move fill = cx_fill_of_identity(move);
    cx_plan_step(plan, &fill);
  }
  cx_note_choice(plan, &job, strategy, choice);
  strategy->plan(plan, &job);
  return strategy;
}

void cx_plan_copy(struct plan *plan, const clx_tensor *dst, const clx_tensor *src) {
  cx_plan_step(plan,
               &(struct move){.operation = CLX_OP_COPY, .combine = COMBINE_ASSIGN, .dst = *dst, .src = *src});
}
