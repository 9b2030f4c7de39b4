/* "widened": sums or multiplies f16 or bf16 in an f32 copy of dst. For many indices into a small dst, it
 * beats listing. */
#include "plan/cpu/tiling.h"

/* The copy may take about as much scratch memory for each index as chains would. */
enum { ELEMENTS_PER_INDEX = 16 };

static struct verdict judge_widened(const struct plan *plan, const struct job *job) {
  if (!cx_needs_sums(job) || job->move->combine == COMBINE_MEAN || job->move->is_flat)
    return (struct verdict){UNABLE, "it is only for sums and products of f16 and bf16 along one axis"};
  const int64_t elements = cx_count(&job->move->dst);
  if (job->layout.count == 0 || elements == 0 ||
      elements > (plan->limits->scratch_bytes - plan->scratch_bytes) / (int64_t)sizeof(float) - LINE_BYTES)
    return (struct verdict){UNABLE, "dst is empty, or its copy would pass the limit on scratch memory"};
  return elements <= job->layout.count && elements / ELEMENTS_PER_INDEX <= cx_count(&job->move->index)
             ? (struct verdict){SUITED, "there are many indices for a small dst"}
             : (struct verdict){WASTEFUL, "dst is large for the indices"};
}

static void plan_widened(struct plan *plan, const struct job *job) {
  struct move wide = *job->move;
  wide.dst = cx_scratch_like(plan, &job->move->dst, CLX_F32);
  cx_plan_copy(plan, &wide.dst, &job->move->dst);
  cx_plan_step(plan, &wide);
  cx_plan_copy(plan, &job->move->dst, &wide.dst);
}

const struct strategy cx_widened = {"widened", &cx_cpu_family, judge_widened, plan_widened, true};
