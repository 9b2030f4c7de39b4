#include "tensor/layout.h"

/* Appends a slower axis, or lets the last one absorb it. Returns the new rank. */
static int append_merged(struct axis *axes, int rank, struct axis next) {
  struct axis *last = rank ? &axes[rank - 1] : NULL;
  if (last && next.dst == last->extent * last->dst && next.src == last->extent * last->src &&
      next.index == last->extent * last->index) {
    last->extent *= next.extent;
    return rank;
  }
  axes[rank] = next;
  return rank + 1;
}

/* Returns where it went. An axis that does not move in dst counts as the slowest. */
static int insert_by_dst(struct axis *axes, int rank, struct axis axis) {
  int at = rank;
  for (; at > 0 && axis.extent > 1 && axis.dst != 0 && axes[at - 1].dst > cx_abs(axis.dst); at--)
    axes[at] = axes[at - 1];
  axes[at] = axis;
  return at;
}

static void lay_out_slice(struct layout *layout, const struct move *move) {
  const int dst_axes = move->indexing == INDEXES_SRC ? move->index.rank : move->indexing == INDEXES_DST;
  const int src_axes = move->indexing == INDEXES_DST ? move->index.rank : move->indexing == INDEXES_SRC;
  struct axis sorted[CLX_MAX_RANK];
  int rank = 0;
  for (int at = 0; at < move->dst.rank; at++) {
    if ((at >= move->dim && at < move->dim + dst_axes) || move->dst.shape[at] == 1)
      continue;
    struct axis axis = {move->dst.shape[at], cx_stride(&move->dst, at),
                        cx_stride(&move->src, at < move->dim ? at : at - dst_axes + src_axes), 0};
    if (axis.extent == 0) {
      layout->axes[0] = axis;
      layout->rank = 1;
      return;
    }
    if (axis.dst < 0) {
      layout->dst_offset += (axis.extent - 1) * axis.dst;
      layout->src_offset += (axis.extent - 1) * axis.src;
      axis = (struct axis){axis.extent, -axis.dst, -axis.src, 0};
    }
    insert_by_dst(sorted, rank++, axis);
  }
  layout->rank = 0;
  for (int at = 0; at < rank; at++)
    layout->rank = append_merged(layout->axes, layout->rank, sorted[at]);
}

static void lay_out_index(struct layout *layout, const struct move *move) {
  const bool scatters = move->indexing == INDEXES_DST;
  const clx_tensor *indexed = scatters ? &move->dst : &move->src;
  layout->bound = indexed->shape[move->dim];
  layout->stride = cx_stride(indexed, move->dim);
  layout->index_axes[0] = (struct axis){1, 0, 0, 0};
  layout->index_rank = 0;
  for (int at = move->index.rank - 1; at >= 0; at--) {
    const int64_t linear = cx_stride(scatters ? &move->src : &move->dst, move->dim + at);
    const struct axis axis = {move->index.shape[at], scatters ? 0 : linear, scatters ? linear : 0,
                              cx_stride(&move->index, at)};
    if (axis.extent != 1)
      layout->index_rank = append_merged(layout->index_axes, layout->index_rank, axis);
  }
  layout->index_rank += layout->index_rank == 0;
  struct axis positions = layout->index_axes[0];
  positions.extent = cx_count(&move->index);
  *(scatters ? &positions.dst : &positions.src) = layout->stride;
  layout->positions = insert_by_dst(layout->axes, layout->rank++, positions);
}

void cx_make_layout(struct layout *layout, const struct move *move) {
  layout->dst_offset = move->dst.offset;
  layout->src_offset = move->src.offset;
  layout->positions = -1;
  layout->index_rank = 0;
  layout->bound = layout->stride = 0;
  lay_out_slice(layout, move);
  if (move->indexing != INDEXES_NOTHING)
    lay_out_index(layout, move);
  layout->count = 1;
  for (int at = 0; at < layout->rank; at++)
    layout->count = cx_times(layout->count, layout->axes[at].extent);
}

static int64_t src_distance(const struct axis *axis) {
  return axis->src && axis->extent > 1 ? cx_abs(axis->src) : INT64_MAX;
}

void cx_order_by_src(const struct layout *layout, int order[CLX_MAX_RANK + 1]) {
  for (int axis = 0; axis < layout->rank; axis++) {
    int at = axis;
    for (; at > 0 && src_distance(&layout->axes[order[at - 1]]) > src_distance(&layout->axes[axis]); at--)
      order[at] = order[at - 1];
    order[at] = axis;
  }
}

/* Along each axis, the copies of what the faster axes touch either lie apart or run together. */
static int64_t side_footprint(const struct layout *layout, const int *order, int64_t size, bool is_dst,
                              bool is_indexed) {
  int64_t bytes = size;
  for (int at = 0; at < layout->rank; at++) {
    const int number = order ? order[at] : at;
    const struct axis *axis = &layout->axes[number];
    const int64_t room = is_indexed && number == layout->positions ? layout->bound : axis->extent;
    const int64_t stride = cx_times(cx_abs(is_dst ? axis->dst : axis->src), size);
    bytes = cx_min(cx_times(cx_min(axis->extent, room), cx_max(bytes, LINE_BYTES)),
                   cx_max(cx_times(room, stride), bytes));
  }
  return cx_min(bytes, INT64_MAX / 4);
}

int64_t cx_footprint(const struct layout *layout, const struct move *move, const int *by_src) {
  return side_footprint(layout, NULL, cx_dtype(move->dst.dtype)->size, true, move->indexing == INDEXES_DST) +
         side_footprint(layout, by_src, cx_dtype(move->src.dtype)->size, false,
                        move->indexing == INDEXES_SRC);
}
