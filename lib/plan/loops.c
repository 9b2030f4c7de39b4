#include "plan/loops.h"

#include "tensor/view.h"

/* `indexed_axis` is the one that it steps along in the indexed tensor, or -1. */
static struct nest_axis find_axis(const struct loops *loops, int at, int indexed_axis, int64_t position) {
  const struct move *move = loops->move;
  const clx_tensor *linear = loops->scatters ? &move->src : &move->dst;
  const bool is_in_index = at < move->index.rank - (move->form == BY_TUPLE);
  const int64_t along = indexed_axis < 0 ? 0 : cx_stride(cx_indexed(loops), indexed_axis);
  return (struct nest_axis){.extent = (is_in_index ? &move->index : linear)->shape[at],
                            .dst = loops->scatters ? along : cx_stride(linear, at),
                            .src = loops->scatters ? cx_stride(linear, at) : along,
                            .index = is_in_index ? cx_stride(&move->index, at) : 0,
                            .as.position = position};
}

void cx_find_loops(struct loops *loops, const struct move *move) {
  const bool has_tuples = move->form == BY_TUPLE;
  const bool scatters = move->indexing == INDEXES_DST;
  const int own = move->index.rank - has_tuples;
  const int free_end = has_tuples ? own : move->dim + 1;
  *loops = (struct loops){.move = move,
                          .scatters = scatters,
                          .rank = has_tuples ? (scatters ? &move->src : &move->dst)->rank : own,
                          .depth = has_tuples ? (int)move->index.shape[own] : 1,
                          .slice = 1};
  int64_t position = loops->depth;
  for (int at = loops->rank - 1; at >= 0; at--) {
    const bool is_free = at >= move->dim && at < free_end;
    const int indexed_axis = at < move->dim ? at : at - free_end + move->dim + loops->depth;
    const struct nest_axis axis = loops->axes[at] =
        find_axis(loops, at, is_free ? -1 : indexed_axis, position);
    position *= at < own ? axis.extent : 1;
    loops->is_position[at] = axis.extent != 1 && (is_free || axis.index != 0);
    loops->has_batches |= loops->is_position[at] && !is_free;
    loops->slice *= loops->is_position[at] ? 1 : axis.extent;
  }
}

struct move cx_as_slices(const struct loops *loops, int64_t bound, int64_t stride) {
  struct move move = *loops->move;
  clx_tensor *indexed = loops->scatters ? &move.dst : &move.src;
  clx_tensor *linear = loops->scatters ? &move.src : &move.dst;
  move.form = BY_SLICE;
  move.dim = move.dst.rank = move.src.rank = move.index.rank = 0;
  cx_append_axis(indexed, bound, stride);
  for (int at = 0; at < loops->rank; at++)
    if (loops->is_position[at]) {
      cx_append_axis(&move.index, loops->axes[at].extent, loops->axes[at].index);
      cx_append_axis(linear, loops->axes[at].extent, cx_stride_in(&loops->axes[at], !loops->scatters));
      move.position_step = loops->axes[at].as.position;
    }
  for (int at = 0; at < loops->rank; at++)
    if (!loops->is_position[at] && loops->axes[at].extent != 1) {
      cx_append_axis(&move.dst, loops->axes[at].extent, loops->axes[at].dst);
      cx_append_axis(&move.src, loops->axes[at].extent, loops->axes[at].src);
    }
  return move;
}
