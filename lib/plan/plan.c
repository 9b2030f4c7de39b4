/* Stages what overlaps, and picks a strategy for the rest. */
#include "plan/strategy.h"

#include <string.h>

/* The first that is suited is chosen. For every job, one of the last two is. */
static const struct strategy *const strategies[] = {&cx_widened, &cx_tiles, &cx_bands, &cx_chains, &cx_rows};
enum { STRATEGY_COUNT = sizeof strategies / sizeof(const struct strategy *) };

const char *clx_strategy_name(int number) {
  return number >= 0 && number < STRATEGY_COUNT ? strategies[number]->name : NULL;
}

const struct strategy *cx_find_strategy(const char *name) {
  for (int number = 0; number < STRATEGY_COUNT; number++)
    if (strcmp(strategies[number]->name, name) == 0)
      return strategies[number];
  return NULL;
}

static const struct strategy *choose_strategy(const struct plan *plan, const struct job *job) {
  const struct strategy *forced = plan->options->forced;
  if (forced && forced->fitness(plan, job) != UNABLE)
    return forced;
  int number = 0;
  while (number + 1 < STRATEGY_COUNT && strategies[number]->fitness(plan, job) != SUITED)
    number++;
  return strategies[number];
}

const struct strategy *cx_plan_step(struct plan *plan, const struct move *move) {
  struct job job;
  job.move = move;
  cx_make_layout(&job.layout, move);
  job.size = cx_max(cx_dtype(move->dst.dtype)->size, cx_dtype(move->src.dtype)->size);
  job.bytes = cx_times(job.layout.count, job.size);
  cx_order_by_src(&job.layout, job.by_src);
  job.footprint = cx_footprint(&job.layout, move, job.by_src);
  const struct strategy *strategy = choose_strategy(plan, &job);
  strategy->plan(plan, &job);
  return strategy;
}

void cx_plan_copy(struct plan *plan, const clx_tensor *dst, const clx_tensor *src) {
  cx_plan_step(plan,
               &(struct move){.operation = CLX_OP_COPY, .combine = COMBINE_ASSIGN, .dst = *dst, .src = *src});
}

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

/* A select names all of dst and part of src, so it stages its result. The others stage their inputs. */
static void plan_overlapping(struct plan *plan, const struct move *move) {
  struct move apart = *move;
  const bool stages_result = move->indexing == INDEXES_SRC && cx_may_overlap(&move->dst, &move->src);
  if (stages_result)
    apart.dst = cx_scratch_like(plan, &move->dst, move->dst.dtype);
  if (cx_may_overlap(&apart.dst, &apart.index))
    stage_input(plan, &apart.index);
  if (cx_may_overlap(&apart.dst, &apart.src))
    stage_input(plan, &apart.src);
  plan->strategy = cx_plan_step(plan, &apart)->name;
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

void cx_begin_plan(struct plan *plan, const struct limits *limits, const struct plan_options *options) {
  plan->limits = limits;
  plan->options = options;
  plan->strategy = "none";
  plan->scratch_bytes = 0;
  plan->count = 0;
}

clx_status cx_plan_move(struct plan *plan, const struct move *move) {
  if (has_no_work(move))
    return CLX_OK;
  if (cx_may_overlap(&move->dst, &move->src) || cx_may_overlap(&move->dst, &move->index))
    plan_overlapping(plan, move);
  else
    plan->strategy = cx_plan_step(plan, move)->name;
  return check_plan(plan);
}

static void add_idle_launch(struct plan *plan, enum kernel kernel, int combine, clx_dtype dst,
                            clx_dtype src) {
  plan->launches[plan->count++] = (struct launch){
      .program = cx_program_key(kernel, combine, dst, src),
      .local_bytes = LOCAL_VECTOR_BYTES,
      .walk = {.items = 1, .across_end = 1, .down_end = 1, .tile_parts = 1, .index_parts = 1}};
}

clx_status cx_plan_warm_up(struct plan *plan, int combine, clx_dtype dst, clx_dtype src) {
  if (combine == COMBINE_ADD && cx_is_half(dst)) {
    add_idle_launch(plan, KERNEL_LINK, COMBINE_ASSIGN, CLX_U64, CLX_U64);
    add_idle_launch(plan, KERNEL_CHAINS, combine, dst, src);
    add_idle_launch(plan, KERNEL_ROWS, COMBINE_ASSIGN, CLX_F32, dst);
    add_idle_launch(plan, KERNEL_ROWS, COMBINE_ASSIGN, dst, CLX_F32);
    dst = CLX_F32;
  }
  add_idle_launch(plan, KERNEL_ROWS, combine, dst, src);
  if (cx_has_lanes(combine, dst, src))
    add_idle_launch(plan, KERNEL_BANDS, combine, dst, src);
  if (combine != COMBINE_FILL)
    add_idle_launch(plan, KERNEL_TILES, combine, dst, src);
  return check_plan(plan);
}
