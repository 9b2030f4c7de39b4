/* Plans a whole call: stages what overlaps, and checks that the device can do the rest. */
#include "plan/explain.h"

#include <string.h>

/* Replaces an input by a copy in scratch memory. What it repeats is copied once. */
static void stage_input(struct plan *plan, clx_tensor *input) {
  const clx_tensor staged = cx_scratch_like(plan, input, input->dtype);
  clx_tensor to = staged;
  for (int axis = 0; axis < input->rank; axis++)
    if (input->strides[axis] == 0)
      to.shape[axis] = input->shape[axis] = 1;
  cx_plan_copy(plan, &to, input);
  *input = staged;
}

static void plan_own_step(struct plan *plan, const struct move *move) {
  plan->strategy = cx_plan_step(plan, move)->name;
  plan->main = plan->count - 1;
}

/* A select names all of dst and part of src, so it stages its result. The others stage their inputs. */
static void plan_overlapping(struct plan *plan, const struct move *move) {
  struct move apart = *move;
  cx_note(plan, "dst may overlap an input, so the call has several steps.\n");
  const bool stages_result = move->indexing == INDEXES_SRC && cx_may_overlap(&move->dst, &move->src);
  if (stages_result)
    apart.dst = cx_scratch_like(plan, &move->dst, move->dst.dtype);
  if (cx_may_overlap(&apart.dst, &apart.index))
    stage_input(plan, &apart.index);
  if (cx_may_overlap(&apart.dst, &apart.src))
    stage_input(plan, &apart.src);
  plan_own_step(plan, &apart);
  if (stages_result)
    cx_plan_copy(plan, &move->dst, &apart.dst);
}

static bool has_no_work(const struct move *move) {
  if (move->indexing != INDEXES_NOTHING)
    return cx_count(&move->index) == 0;
  const clx_tensor *dst = &move->dst;
  const clx_tensor *src = &move->src;
  return cx_count(dst) == 0 ||
         (dst->buffer == src->buffer && dst->offset == src->offset && dst->dtype == src->dtype &&
          memcmp(dst->strides, src->strides, (size_t)dst->rank * sizeof(int64_t)) == 0);
}

static clx_status check_plan(const struct plan *plan) {
  for (int number = 0; number < plan->count && !plan->limits->has_f64; number++) {
    const struct program_key key = plan->launches[number].program;
    if (cx_needs_f64(key))
      return FAIL(CLX_ERROR_UNSUPPORTED, "arithmetic from %s to %s needs cl_khr_fp64, which the device lacks",
                  clx_dtype_name(key.src), clx_dtype_name(key.dst));
  }
  if (plan->scratch_bytes > plan->limits->scratch_bytes)
    return FAIL(CLX_ERROR_MEMORY,
                "the call needs %" PRId64 " bytes of scratch memory, but the limit is %" PRId64,
                plan->scratch_bytes, plan->limits->scratch_bytes);
  return CLX_OK;
}

/* One work-item may add every term, and one work-group may search the whole index. */
static clx_status check_loops(const struct plan *plan, const struct move *move) {
  enum { LONGEST_SUMMED = 2048, LONGEST_SEARCHED = 1 << 21 };
  const int most = move->combine == COMBINE_ADD ? LONGEST_SUMMED : LONGEST_SEARCHED;
  if (plan->limits->cuts_loops && move->indexing != INDEXES_NOTHING && cx_count(&move->index) > most)
    return FAIL(CLX_ERROR_UNSUPPORTED,
                "index has %" PRId64 " elements, but the driver cuts long loops short, so the most is %d",
                cx_count(&move->index), most);
  return CLX_OK;
}

void cx_begin_plan(struct plan *plan, const struct limits *limits, const struct plan_options *options) {
  plan->limits = limits;
  plan->options = options;
  plan->explanation = NULL;
  plan->strategy = "none";
  plan->scratch_bytes = 0;
  plan->count = plan->main = 0;
}

clx_status cx_plan_move(struct plan *plan, const struct move *move) {
  TRY(check_loops(plan, move));
  plan->is_aligned = !move->is_misaligned;
  if (!has_no_work(move)) {
    if (cx_may_overlap(&move->dst, &move->src) || cx_may_overlap(&move->dst, &move->index))
      plan_overlapping(plan, move);
    else
      plan_own_step(plan, move);
  }
  cx_note_launches(plan);
  return check_plan(plan);
}

clx_status cx_plan_warm_up(struct plan *plan, int combine, clx_dtype dst, clx_dtype src) {
  plan->options->family->warm_up(plan, combine, dst, src);
  return check_plan(plan);
}
