/* "widened": keeps beside dst what its elements have no room for, and then reduces in place: an f32 copy for
 * f16 and bf16, and counts for a mean. For many indices into a small dst, it beats listing. */
#include "plan/cpu/tiling.h"
#include "plan/nest.h"

#include <string.h>

/* Listing a position takes about as long as a pass over this many elements of dst. */
enum { ELEMENTS_PER_INDEX = 16 };

/* With fewer indices, a mean's further launches cost more than listing. */
enum { FEWEST_COUNTED = 512 };

static bool is_mean(const struct move *move) {
  return move->combine == COMBINE_MEAN;
}

static struct verdict judge_move(const struct plan *plan, const struct move *move) {
  const int64_t elements = cx_count(&move->dst);
  const int64_t indices = cx_count(&move->index);
  const int64_t kept = (int64_t)sizeof(float) * (cx_is_half(move->dst.dtype) + is_mean(move));
  if (!cx_keeps_sums(move->combine, move->dst.dtype) || !cx_is_real_float(move->dst.dtype) || move->is_flat)
    return (struct verdict){UNABLE, "it is only for means of floats, and sums and products of f16 and bf16"};
  if (elements == 0 || cx_count(&move->src) == 0 || (is_mean(move) && indices >= INT32_MAX) ||
      elements > (plan->limits->scratch_bytes - plan->scratch_bytes) / kept - LINE_BYTES)
    return (struct verdict){UNABLE, "dst is empty, or its copy or its counts would not fit"};
  if (elements / ELEMENTS_PER_INDEX > indices)
    return (struct verdict){WASTEFUL, "dst is large for the indices"};
  return is_mean(move) && indices < FEWEST_COUNTED
             ? (struct verdict){ABLE, "there are too few indices to count first"}
             : (struct verdict){SUITED, "there are many indices for a small dst"};
}

/* The same move, of ones into a count for each slice. Returns those in dst's shape. They begin at 1, so that
 * one more of them can be the ones. */
static clx_tensor count_terms(struct plan *plan, const struct move *move) {
  const clx_tensor *index = &move->index;
  const int first = move->form == BY_SLICE ? move->dim : 0;
  const int end = move->form == BY_SLICE   ? first + 1
                  : move->form == BY_TUPLE ? (int)index->shape[index->rank - 1]
                                           : move->dst.rank;
  struct move counting = {.combine = COMBINE_ADD,
                          .indexing = INDEXES_DST,
                          .form = move->form,
                          .dim = move->dim - first,
                          .dst.rank = end - first,
                          .index = *index,
                          .value.low = 1,
                          .position_step = move->position_step};
  memcpy(counting.dst.shape, move->dst.shape + first, (size_t)(end - first) * sizeof(int64_t));
  memcpy(counting.dst.strides, move->dst.strides + first, (size_t)(end - first) * sizeof(int64_t));
  counting.dst = cx_scratch_like(plan, &counting.dst, CLX_I32);
  const int64_t one = cx_take_scratch(plan, sizeof(int32_t)) / (int64_t)sizeof(int32_t);
  const clx_tensor all = {cx_scratch, counting.dst.offset, CLX_I32, 1, {one + 1 - counting.dst.offset}, {1}};
  counting.src = (clx_tensor){cx_scratch, one, CLX_I32, index->rank - (move->form == BY_TUPLE), {0}, {0}};
  memcpy(counting.src.shape, index->shape, sizeof index->shape);
  cx_plan_step(plan, &(struct move){.combine = COMBINE_FILL, .dst = all, .value.low = 1});
  cx_plan_any_step(plan, &counting);
  clx_tensor counts = counting.dst;
  counts.rank = move->dst.rank;
  for (int axis = 0; axis < counts.rank; axis++) {
    counts.shape[axis] = move->dst.shape[axis];
    counts.strides[axis] = axis >= first && axis < end ? cx_stride(&counting.dst, axis - first) : 0;
  }
  return counts;
}

static void divide_sums(struct plan *plan, const clx_tensor *sums, const clx_tensor *counts,
                        bool excludes_self) {
  const struct program_key program = cx_program_key(KERNEL_MEANS, COMBINE_MEAN, sums->dtype, sums->dtype);
  struct launch *launch = cx_begin_nest(plan, program, sums, &(clx_tensor){0}, counts);
  int axes[CLX_MAX_RANK];
  for (int at = 0, rank = cx_axes_by_stride(sums, axes); at < rank; at++)
    cx_add_nest_axis(&launch->work.nest, (struct nest_axis){.extent = sums->shape[axes[at]],
                                                            .dst = sums->strides[axes[at]],
                                                            .index = counts->strides[axes[at]]});
  launch->work.nest.as.lookup.index.excludes_self = excludes_self;
  cx_end_nest(plan, launch, (struct sharing){.bytes = POINT_BYTES / 2, .unit = LINE_BYTES});
}

static void plan_move(struct plan *plan, const struct move *move) {
  const bool is_half = cx_is_half(move->dst.dtype);
  struct move wide = *move;
  wide.combine = is_mean(move) ? COMBINE_ADD : move->combine;
  if (is_half) {
    wide.dst = cx_scratch_like(plan, &move->dst, CLX_F32);
    cx_plan_copy(plan, &wide.dst, &move->dst);
  }
  cx_plan_any_step(plan, &wide);
  if (is_mean(move)) {
    const clx_tensor counts = count_terms(plan, move);
    divide_sums(plan, &wide.dst, &counts, move->excludes_self);
  }
  if (is_half)
    cx_plan_copy(plan, &move->dst, &wide.dst);
}

static struct verdict judge_widened(const struct plan *plan, const struct job *job) {
  return judge_move(plan, job->move);
}

static void plan_widened(struct plan *plan, const struct job *job) {
  plan_move(plan, job->move);
}

const struct strategy cx_widened = {"widened", &cx_cpu_family, judge_widened, plan_widened, true};

const char *cx_try_widened(struct plan *plan, const struct move *move) {
  const struct strategy *forced = plan->options->forced.strategy;
  const enum fitness fitness = judge_move(plan, move).fitness;
  if (forced ? forced != &cx_widened || fitness == UNABLE : fitness != SUITED)
    return NULL;
  plan_move(plan, move);
  return cx_widened.name;
}
