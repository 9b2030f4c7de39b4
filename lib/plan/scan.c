/* Plans the operations on a mask or a predicate: a scan, a search, or halving. */
#include "plan/explain.h"
#include "plan/nest.h"
#include "tensor/view.h"

/* Placing an element takes as long as moving this much in a row, however narrow it is. */
enum { LEAST_PLACED_BYTES = 8 };

/* With fewer elements, a copy costs more than their strides. */
enum { FEWEST_ORDERED = 32768 };

static int placing_of(clx_operation operation) {
  switch (operation) {
  case CLX_OP_MASKED_FILL:
    return PLACING_FILL;
  case CLX_OP_MASKED_SELECT:
    return PLACING_SELECT;
  case CLX_OP_MASKED_SCATTER:
    return PLACING_SCATTER;
  case CLX_OP_NONZERO:
    return PLACING_NONZERO;
  case CLX_OP_PARTITION:
    return PLACING_PARTITION;
  default:
    return 0;
  }
}

/* The one that does the call's own work is first. */
int cx_filter_programs(struct program_key *programs, const struct family *family, clx_operation operation,
                       clx_dtype dtype) {
  const int placing = placing_of(operation);
  const bool has_mask = placing == PLACING_FILL || placing == PLACING_SELECT || placing == PLACING_SCATTER;
  const clx_dtype tested = has_mask ? CLX_U8 : cx_bits_dtype(dtype);
  programs[0] = programs[1] = cx_program_key(family->count, COMBINE_ASSIGN, tested, tested);
  programs[0].kernel = placing                              ? family->place
                       : operation == CLX_OP_IS_PARTITIONED ? family->search
                                                            : KERNEL_BISECT;
  programs[0].dst = placing == PLACING_NONZERO ? CLX_U64 : cx_bits_dtype(dtype);
  programs[0].placing = placing;
  return placing && placing != PLACING_FILL ? 2 : 1;
}

static const clx_tensor *tested_of(const struct filter *filter) {
  return filter->mask.dtype ? &filter->mask : &filter->src;
}

static void add_axes(struct nest *nest, const struct family *family, const struct filter *filter,
                     int placing) {
  const clx_tensor *tested = tested_of(filter);
  const bool walks_dst = placing == PLACING_FILL || placing == PLACING_SCATTER;
  struct nest_axis axes[CLX_MAX_RANK];
  for (int at = 0, axis = tested->rank - 1; axis >= 0; at++, axis--)
    axes[at] = (struct nest_axis){.extent = tested->shape[axis],
                                  .dst = walks_dst ? cx_stride(&filter->dst, axis) : 0,
                                  .src = walks_dst ? 0 : cx_stride(&filter->src, axis),
                                  .index = cx_stride(tested, axis)};
  if (placing == PLACING_FILL)
    cx_sort_nest_axes(axes, tested->rank,
                      (struct nest_sizes){cx_dtype(filter->dst.dtype)->size, 0, 1, family->run_bytes});
  for (int at = 0; at < tested->rank; at++)
    cx_add_nest_axis(nest, axes[at]);
}

static bool is_packed(const struct plan *plan, const struct nest *nest) {
  int64_t bits = nest->index_offset | (nest->rank > 1 ? nest->axes[0].extent : 0);
  for (int at = 1; at < nest->rank; at++)
    bits |= nest->axes[at].index;
  return plan->is_aligned && nest->axes[0].index == 1 && bits % MOST_TESTED == 0;
}

static void describe_list(struct launch *launch, const struct filter *filter, int placing) {
  struct nest *nest = &launch->work.nest;
  struct scan *scan = &nest->as.scan;
  const clx_tensor *list = placing == PLACING_SCATTER ? &filter->src : &filter->dst;
  scan->capacity = list->dtype ? list->shape[0] : 0;
  scan->list_stride = cx_stride(list, 0);
  scan->operation = list->dtype ? filter->operation : 0;
  launch->may_fail = list->dtype && scan->capacity < nest->count;
  if (placing != PLACING_NONZERO)
    return;
  scan->column_stride = cx_stride(list, 1);
  nest->also.columns = filter->src.rank;
  launch->program.is_deep = filter->src.rank > SHALLOW_NEST_AXES;
}

/* The shape takes the place of the positions, which only an index has. */
static void describe_shape(struct nest *nest, const clx_tensor *src) {
  for (int at = 0; at < src->rank; at++) {
    nest->axes[at].as.shape = src->shape[src->rank - 1 - at];
    nest->axes[at].shape_reciprocal = cx_reciprocal(nest->axes[at].as.shape);
  }
}

/* Puts a launch that counts before the last one, with the same parts. */
static void add_count(struct plan *plan, struct program_key program) {
  struct launch *count = &plan->launches[plan->count - 1];
  struct launch *place = &plan->launches[plan->count++];
  const int64_t word = sizeof(u64);
  count->work.nest.as.scan.counts = cx_take_scratch(plan, count->work.nest.shares.parts * word) / word;
  count->further[1] = cx_scratch;
  *place = *count;
  program.is_wide = place->program.is_wide;
  program.is_deep = place->program.is_deep;
  count->program = program;
  count->may_fail = false;
  count->dst = count->src = count->further[0] = NULL;
}

/* A list has rank 1, but for nonzero's, and no output overlaps anything. */
static void add_launches(struct plan *plan, const struct filter *filter) {
  const struct family *family = plan->options->family;
  const clx_tensor *tested = tested_of(filter);
  const clx_dtype dtype = filter->src.dtype ? filter->src.dtype : filter->dst.dtype;
  struct program_key programs[MOST_FILTER_PROGRAMS];
  const bool scans = cx_filter_programs(programs, family, filter->operation, dtype) > 1;
  const int placing = programs[0].placing;
  struct launch *launch = cx_begin_nest(plan, programs[0], &filter->dst, &filter->src, tested);
  struct nest *nest = &launch->work.nest;
  add_axes(nest, family, filter, placing);
  nest->as.scan = (struct scan){filter->predicate,
                                filter->value,
                                .capacity = INT64_MAX,
                                .counts = -1,
                                .total = filter->total.offset,
                                .is_packed = is_packed(plan, nest),
                                .is_write_only = plan->has_write_only};
  launch->further[0] = filter->total.buffer;
  if (scans)
    describe_list(launch, filter, placing);
  const bool searches = programs[0].kernel == family->search;
  const int64_t bytes =
      cx_dtype(tested->dtype)->size + (placing ? cx_max(cx_dtype(dtype)->size, LEAST_PLACED_BYTES) : 0);
  cx_end_nest(plan, launch, (struct sharing){.bytes = bytes, .unit = MOST_TESTED, .is_in_turn = searches});
  launch->needs_number |= searches;
  if (filter->mask.dtype)
    nest->also.prefetches = cx_times(nest->count, cx_dtype(dtype)->size) > cx_near_bytes(plan->limits);
  if (programs[0].kernel == KERNEL_BISECT)
    launch->groups = launch->work_group = 1;
  if (placing == PLACING_NONZERO)
    describe_shape(nest, &filter->src);
  if (scans && (nest->shares.parts > 1 || placing == PLACING_PARTITION))
    add_count(plan, programs[1]);
  plan->strategy = placing ? "scan" : searches ? "search" : "halving";
  plan->main = plan->count - 1;
}

/* Leaves out what lies past the first `count` elements, but for the rest of a slice. */
static void keep_first(clx_tensor *tensor, int64_t count) {
  for (int axis = 0; axis < tensor->rank && cx_count(tensor) > count; axis++) {
    tensor->shape[axis] = divide_up(count, cx_count(tensor) / tensor->shape[axis]);
    if (tensor->shape[axis] > 1)
      return;
  }
}

static void list_source(struct plan *plan, struct filter *filter) {
  keep_first(&filter->src, cx_count(&filter->dst));
  if (cx_as_vector(&filter->src, &filter->src))
    return;
  const clx_tensor dense = cx_dense_scratch(plan, &filter->src, filter->src.dtype);
  cx_plan_copy(plan, &dense, &filter->src);
  cx_as_vector(&filter->src, &dense);
}

/* A tested input is read in row-major order, or in that of `walked`'s strides. With a stride there of a line,
 * or in a mask of anything but 1, that costs several times a copy that puts it in order. */
static void put_in_order(struct plan *plan, clx_tensor *input, const clx_tensor *walked,
                         int64_t least_stride) {
  clx_tensor order = *input;
  int axes[CLX_MAX_RANK];
  int64_t bytes = cx_dtype(input->dtype)->size;
  for (int axis = 0; axis < input->rank; axis++)
    order.strides[axis] = walked ? walked->strides[axis] : input->rank - axis;
  if (cx_count(input) < FEWEST_ORDERED || !cx_axes_by_stride(&order, axes) ||
      cx_abs(input->strides[axes[0]]) < least_stride)
    return;
  for (int axis = 0; axis < input->rank; axis++) {
    order.strides[axis] *= input->strides[axis] != 0;
    bytes = cx_times(bytes, input->strides[axis] ? input->shape[axis] : 1);
  }
  if (bytes <= plan->limits->scratch_bytes / 4 - plan->scratch_bytes)
    cx_stage_like(plan, input, &order);
}

clx_status cx_plan_filter(struct plan *plan, const struct filter *filter) {
  const clx_operation operation = filter->operation;
  const clx_tensor *total = &filter->total;
  if (operation != CLX_OP_PARTITION_POINT)
    TRY(cx_check_loops(plan, filter->mask.dtype ? "mask" : "src", cx_count(tested_of(filter)), false));
  if (!total->dtype && cx_count(tested_of(filter)) == 0)
    return cx_end_plan(plan);
  struct filter apart = *filter;
  clx_tensor staged = {0};
  if (operation == CLX_OP_MASKED_SCATTER)
    list_source(plan, &apart);
  if (operation == CLX_OP_PARTITION && !cx_as_vector(&apart.dst, &filter->dst)) {
    staged = cx_dense_scratch(plan, &filter->dst, filter->dst.dtype);
    cx_as_vector(&apart.dst, &staged);
  }
  if (cx_may_overlap(total, &filter->dst) || cx_may_overlap(total, &filter->src) ||
      cx_may_overlap(total, &filter->mask))
    apart.total = cx_scratch_like(plan, total, total->dtype);
  if (apart.mask.dtype)
    put_in_order(plan, &apart.mask, operation == CLX_OP_MASKED_FILL ? &apart.dst : NULL, 2);
  else if (operation != CLX_OP_PARTITION_POINT)
    put_in_order(plan, &apart.src, NULL, LINE_BYTES / cx_dtype(apart.src.dtype)->size);
  if (cx_may_overlap(&apart.dst, &apart.src))
    cx_stage_input(plan, &apart.src);
  if (cx_may_overlap(&apart.dst, &apart.mask))
    cx_stage_input(plan, &apart.mask);
  add_launches(plan, &apart);
  if (staged.dtype)
    cx_plan_copy(plan, &filter->dst, &staged);
  if (apart.total.buffer != total->buffer)
    cx_plan_copy(plan, total, &apart.total);
  return cx_end_plan(plan);
}
