#include "plan/nest.h"

#include <string.h>

uint32_t cx_reciprocal(int64_t divisor) {
  if (divisor <= 1 || divisor > INT32_MAX)
    return 1;
  const uint64_t power = UINT64_C(1) << (64 - LEADING_ZEROS((uint64_t)divisor - 1));
  return (uint32_t)(((power - (uint64_t)divisor) << 32) / (uint64_t)divisor + 1);
}

struct launch *cx_begin_nest(struct plan *plan, struct program_key program, const clx_tensor *dst,
                             const clx_tensor *src, const clx_tensor *index) {
  struct launch *launch = cx_begin_launch(plan, program, dst, src, index);
  struct nest *nest = &launch->work.nest;
  nest->dst_offset = dst->offset;
  nest->src_offset = src->offset;
  nest->index_offset = index->offset;
  nest->count = 1;
  return launch;
}

static bool continues(const struct nest_axis *axis, const struct nest_axis *last) {
  return axis->dst == cx_times(last->extent, last->dst) && axis->src == cx_times(last->extent, last->src) &&
         axis->index == cx_times(last->extent, last->index) &&
         axis->as.position == cx_times(last->extent, last->as.position);
}

void cx_add_nest_axis(struct nest *nest, struct nest_axis axis) {
  struct nest_axis *last = nest->rank ? &nest->axes[nest->rank - 1] : NULL;
  nest->count *= axis.extent;
  if (axis.extent <= 1)
    return;
  if (last && continues(&axis, last))
    last->extent *= axis.extent;
  else
    nest->axes[nest->rank++] = axis;
}

/* The bytes that a step along an axis goes in each of the three tensors. */
static void find_steps(int64_t steps[3], const struct nest_axis *axis, struct nest_sizes sizes) {
  steps[0] = cx_times(cx_abs(axis->dst), sizes.dst);
  steps[1] = cx_times(cx_abs(axis->src), sizes.src);
  steps[2] = cx_times(cx_abs(axis->index), sizes.index);
}

/* An axis, with those that it would absorb. */
static struct nest_axis as_run(const struct nest_axis *axes, int rank, int first) {
  struct nest_axis run = axes[first];
  unsigned absorbed = 1U << first;
  for (int at = 0; at < rank; at++)
    if (!(absorbed >> at & 1) && axes[at].extent > 1 && continues(&axes[at], &run)) {
      run.extent *= axes[at].extent;
      absorbed |= 1U << at;
      at = -1;
    }
  return run;
}

/* What an element costs along the fastest axis, in bytes: what it steps over, or a miss of a line or a page,
 * and its share of starting a run, which is more if that is too short for a vector. */
static int64_t cost_of_run(struct nest_axis run, struct nest_sizes sizes) {
  int64_t steps[3];
  enum { VECTOR = 8, SCALAR_FACTOR = 3 };
  int64_t cost = sizes.run_bytes * (run.extent < VECTOR ? SCALAR_FACTOR : 1) / run.extent;
  find_steps(steps, &run, sizes);
  for (int at = 0; at < 3; at++)
    cost += steps[at] < LINE_BYTES ? steps[at] : steps[at] < PAGE_BYTES ? 2 * LINE_BYTES : 4 * LINE_BYTES;
  return cost;
}

static int64_t shortest_step(const struct nest_axis *axis, struct nest_sizes sizes) {
  int64_t steps[3];
  int64_t shortest = INT64_MAX;
  find_steps(steps, axis, sizes);
  for (int at = 0; at < 3; at++)
    shortest = steps[at] ? cx_min(shortest, steps[at]) : shortest;
  return shortest;
}

void cx_sort_nest_axes(struct nest_axis *axes, int rank, struct nest_sizes sizes) {
  bool has_run = false;
  for (int place = 0; place < rank; place++) {
    int best = place;
    int64_t least = INT64_MAX;
    for (int at = place; at < rank; at++) {
      const int64_t cost = axes[at].extent <= 1 ? -1
                           : has_run            ? shortest_step(&axes[at], sizes)
                                     : cost_of_run(as_run(axes + place, rank - place, at - place), sizes);
      best = cost < least ? at : best;
      least = cx_min(cost, least);
    }
    const struct nest_axis next = axes[best];
    axes[best] = axes[place];
    axes[place] = next;
    has_run |= next.extent > 1;
  }
}

struct shares cx_cut_parts(struct sharing sharing, int64_t wanted, int64_t groups) {
  enum { MOST_TURNS = 1 << 30 };
  const int64_t units = cx_max(divide_up(sharing.count, sharing.unit), 1);
  const int64_t span = cx_times(divide_up(units, cx_max(cx_min(wanted, MOST_TURNS), 1)), sharing.unit);
  const int64_t parts = cx_max(divide_up(sharing.count, span), 1);
  return (struct shares){span, (i32)parts, (i32)cx_min(parts, groups)};
}

void cx_end_nest(const struct plan *plan, struct launch *launch, struct sharing sharing) {
  struct nest *nest = &launch->work.nest;
  if (nest->rank == 0)
    nest->axes[nest->rank++].extent = 1;
  for (int at = 0; at < nest->rank; at++)
    nest->axes[at].reciprocal = cx_reciprocal(nest->axes[at].extent);
  launch->program.is_deep |= nest->rank > SHALLOW_NEST_AXES;
  sharing.count = nest->count;
  sharing.bytes = cx_times(sharing.bytes, nest->count);
  nest->shares = plan->options->family->share(plan, launch, sharing);
}

struct launch *cx_begin_points(struct plan *plan, const struct move *move, int64_t bound, int64_t stride) {
  const struct program_key program =
      cx_program_key(plan->options->family->points, move->combine, move->dst.dtype, move->src.dtype);
  struct launch *launch = cx_begin_nest(plan, program, &move->dst, &move->src, &move->index);
  struct nest *nest = &launch->work.nest;
  const clx_tensor *indexed = move->indexing == INDEXES_DST ? &move->dst : &move->src;
  launch->may_fail = true;
  nest->as.lookup = (struct lookup){
      .index = cx_index_source(plan, move, bound, stride), .value = move->value, .along.extent = 1};
  nest->also.prefetches = cx_is_far_tensor(indexed, plan->limits);
  return launch;
}

/* CPU drivers finish compiling at a kernel's first launch. */
void cx_add_idle_nest(struct plan *plan, struct program_key program) {
  const clx_tensor none = {0};
  struct launch *launch = cx_begin_nest(plan, program, &none, &none, &none);
  plan->options->family->share(plan, launch, (struct sharing){.unit = 1});
  const struct shares no_parts = {.groups = 1};
  memset(&launch->work, 0, sizeof launch->work);
  if (program.kernel == plan->options->family->bags)
    launch->work.bags.shares = no_parts;
  else
    launch->work.nest.shares = no_parts;
  launch->groups = plan->options->family == &cx_cpu_family;
}
