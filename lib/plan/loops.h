/* A move by element or by tuple as a loop nest, and as a move by slice. */
#ifndef CLINDEX_LOOPS_H
#define CLINDEX_LOOPS_H

#include "plan/nest.h"

/* Slowest first: those of the index, and then those of a tuple's slice. */
struct loops {
  const struct move *move;
  bool scatters;
  int rank;
  struct nest_axis axes[CLX_MAX_RANK];
  bool is_position[CLX_MAX_RANK]; /* the index may change along it, or a scatter's order matters */
  int depth;                      /* the coordinates that name one slice, on the axes from move->dim on */
  int64_t slice;                  /* its elements */
  bool has_batches;               /* some positions step through the indexed tensor too */
};

static inline const clx_tensor *cx_indexed(const struct loops *loops) {
  return loops->scatters ? &loops->move->dst : &loops->move->src;
}

static inline int64_t cx_stride_in(const struct nest_axis *axis, bool is_dst) {
  return is_dst ? axis->dst : axis->src;
}

void cx_find_loops(struct loops *loops, const struct move *move);

/* The move by slice, whose index is the view of the positions, and names slices along an axis like this. */
struct move cx_as_slices(const struct loops *loops, int64_t bound, int64_t stride);

/* Flattens the index, and moves the slices. Returns the strategy's name. */
const char *cx_plan_flat(struct plan *plan, const struct loops *loops);

#endif
