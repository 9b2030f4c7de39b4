/* Writes a tile down for the kernel: its grid, its place in the stage, and its two orders. */
#include "plan/explain.h"
#include "plan/gpu/box.h"

#include <string.h>

struct placing {
  const struct layout *layout;
  const struct box *box;
  int numbers[CLX_MAX_RANK + 1]; /* in the grid, by axis of the layout */
  int64_t slots[CLX_MAX_RANK + 1];
  int64_t work_group;
};

static bool is_in_tile(const struct box *box, int axis) {
  return box->blocks[axis] > 1 || axis == box->long_axis;
}

int64_t cx_slot_bytes(const struct gpu_job *job) {
  const struct program_key key = job->program;
  const int64_t size = cx_dtype(cx_calculates(key.combine) ? cx_accumulator(key.src) : key.src)->size;
  return key.packs ? size * (PACK_BYTES / cx_max(cx_dtype(key.dst)->size, cx_dtype(key.src)->size)) : size;
}

/* An odd number of common rows spreads a warp's stores over the banks. Along a short axis, a warp goes on to
 * the next, which may be the stage's fastest, so there the steps also leave room between them. */
static int64_t padded(int64_t slots, int64_t common, int64_t block) {
  const int64_t rows = divide_up(slots, common);
  const int64_t period = cx_max(WARP / common, 1);
  if (block >= period || rows < period || WARP % common != 0)
    return (rows | 1) * common;
  const int64_t wanted = divide_up(period, block) | 1;
  return (rows + (wanted - rows % period + period) % period) * common;
}

/* The stage is in dst's order, with padding before the axis at which src's order parts from it. Returns the
 * slots. */
static int64_t lay_out_stage(struct placing *placing, const struct job *job) {
  const struct box *box = placing->box;
  const int rank = placing->layout->rank;
  int64_t common = 1;
  int turning = -1;
  for (int in_dst = 0, in_src = 0; turning < 0 && in_src < rank; in_src++) {
    const int axis = job->by_src[in_src];
    if (!is_in_tile(box, axis) || (box->blocks[axis] == 1 && !box->rows))
      continue;
    while (in_dst < axis && box->blocks[in_dst] == 1)
      in_dst++;
    if (in_dst++ == axis)
      common *= box->blocks[axis];
    else
      turning = axis;
  }
  int64_t slots = 1;
  for (int axis = 0; axis < rank; axis++) {
    if (axis == turning && common < WARP)
      slots =
          padded(slots, common, axis == job->layout.positions && box->rows ? box->rows : box->blocks[axis]);
    placing->slots[axis] = slots;
    const bool has_spare = cx_reduces(job->move->combine);
    slots *= axis != job->layout.positions ? box->blocks[axis]
             : box->rows                   ? box->rows
                                           : box->blocks[axis] + has_spare;
  }
  return slots;
}

/* The tables and the work-items' passes over them should both be few. */
static void split_order(struct tile_order *order, const int64_t *blocks, int64_t work_group) {
  enum { WORDS_PER_CELL = 3 };
  int64_t size = 1;
  for (int at = 0; at < order->rank; at++)
    size *= blocks[at];
  int64_t best = INT64_MAX;
  int64_t inner = 1;
  for (int at = 0; at <= order->rank; at++) {
    const int64_t outer = size / inner;
    const int64_t passes = divide_up(inner, work_group) * divide_up(outer, cx_max(work_group / inner, 1));
    const int64_t cost = passes * work_group + WORDS_PER_CELL * (inner + outer);
    if (cost <= best) {
      best = cost;
      order->split = at;
      order->inner = (u32)inner;
      order->outer = (u32)outer;
    }
    inner = cx_max(at < order->rank ? inner * blocks[at] : size, 1);
  }
  order->reciprocal = cx_reciprocal(order->inner);
}

/* One step along an axis. With an index, the long axis has a stride only where all of src's slices are read,
 * and the rows of the stage that dst takes are in its entries. */
static struct tile_axis step_along(const struct placing *placing, int axis, bool is_dst) {
  const struct axis *strides = &placing->layout->axes[axis];
  const bool is_indexed = axis == placing->layout->positions;
  const int64_t stride = is_indexed && (is_dst || !placing->box->rows) ? 0
                         : is_dst                                      ? strides->dst
                                                                       : strides->src;
  const int64_t slot = is_indexed && is_dst ? 0 : placing->slots[axis];
  return (struct tile_axis){.stride = (i32)stride,
                            .code = (u32)(slot + (axis == placing->box->long_axis ? MOST_SLOTS : 0))};
}

/* `axes` is NULL for dst's order. The long axis has `along` words, and is cut in two if it would make a table
 * long. */
static void describe_order(struct tile_order *order, const struct placing *placing, const int *axes,
                           int64_t along) {
  const struct box *box = placing->box;
  int64_t blocks[TILE_AXES] = {0};
  int64_t inner = 1;
  for (int at = 0; at < placing->layout->rank; at++) {
    const int axis = axes ? axes[at] : at;
    const bool is_long = axis == box->long_axis;
    struct tile_axis step = step_along(placing, axis, !axes);
    int64_t left = is_long ? along : box->blocks[axis];
    while (left > 1) {
      const int64_t block = is_long && inner < WARP && left > 2L * WARP ? divide_up(WARP, inner) : left;
      const int64_t last = is_long ? block : (placing->layout->axes[axis].extent - 1) % block + 1;
      step.reciprocal = cx_reciprocal(block);
      step.limits = (u32)(block + BLOCK_LIMIT * (last + BLOCK_LIMIT * (int64_t)placing->numbers[axis]));
      blocks[order->rank] = block;
      order->axes[order->rank++] = step;
      inner *= block;
      left = divide_up(left, block);
      step.stride = left > 1 ? (i32)(step.stride * block) : 0;
      step.code *= (u32)block;
    }
  }
  split_order(order, blocks, placing->work_group);
}

int64_t cx_describe_box(struct grid *grid, const struct gpu_job *job, const struct box *box, int64_t span) {
  const struct layout *layout = &job->job.layout;
  struct placing placing = {.layout = layout, .box = box, .work_group = job->work_group};
  struct tiles *tiles = &grid->as.tiles;
  grid->rank = 0;
  grid->pieces = 1;
  /* Work-groups that read the same slices of src run together, and find them in the cache. */
  if (layout->positions >= 0)
    placing.numbers[layout->positions] =
        cx_add_grid_axis(grid, layout, layout->positions, divide_up(grid->length, span), 1);
  for (int axis = 0; axis < layout->rank; axis++)
    if (axis != layout->positions)
      placing.numbers[axis] = cx_add_grid_axis(
          grid, layout, axis, divide_up(layout->axes[axis].extent, box->blocks[axis]), box->blocks[axis]);
  grid->long_axis = placing.numbers[box->long_axis];
  grid->length = layout->axes[box->long_axis].extent;

  const int64_t slots = lay_out_stage(&placing, &job->job);
  memset(tiles, 0, sizeof *tiles);
  tiles->span = span;
  tiles->chunk = (u32)box->blocks[box->long_axis];
  tiles->pitch = (u32)placing.slots[box->long_axis];
  tiles->rows = (u32)box->rows;
  describe_order(&tiles->read, &placing, job->job.by_src, box->rows ? box->rows : tiles->chunk);
  describe_order(&tiles->write, &placing, NULL, tiles->chunk);
  /* The cells that round up the long axis must not carry out of the slot's bits either. */
  if (slots > MOST_SLOTS / 2)
    return INT64_MAX;
  return (int64_t)tile_memory(grid).stage * 2 * cx_offset_bytes(job) + slots * cx_slot_bytes(job);
}

int64_t cx_tile_words(const struct gpu_job *job, int64_t bytes, int64_t words) {
  return cx_scaled(cx_min(bytes / cx_slot_bytes(job), words), job->job.geometry.tile_scale);
}

void cx_end_staged(struct plan *plan, struct launch *launch, const struct gpu_job *job, const struct box *box,
                   int64_t local_bytes) {
  launch->tile = job->lanes;
  for (int axis = 0; axis < job->job.layout.rank; axis++)
    launch->tile *= box->blocks[axis];
  if (job->lanes > 1)
    cx_note(plan, "  a word is %" PRId64 " elements of the fastest axis\n", job->lanes);
  cx_note_tile(plan, &job->job, box->blocks);
  cx_end_grid(launch, job, launch->work.grid.pieces, local_bytes);
}

struct launch *cx_begin_staged(struct plan *plan, struct gpu_job *packed, const struct job *job) {
  cx_pack_job(packed, plan, job);
  if (job->move->indexing == INDEXES_DST)
    cx_plan_sort(plan, packed);
  return cx_begin_grid(plan, packed, KERNEL_STAGED);
}
