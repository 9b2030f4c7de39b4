/* What a strategy is given, and the steps from which strategies make plans. */
#ifndef CLINDEX_STRATEGY_H
#define CLINDEX_STRATEGY_H

#include "plan/family.h"
#include "tensor/layout.h"

struct job {
  const struct move *move;
  struct layout layout;
  int64_t size;                 /* of an element: the larger of dst's and src's */
  int64_t bytes;                /* the elements named, times that */
  int64_t footprint;            /* the bytes in the cache lines that it touches, on both sides */
  int by_src[CLX_MAX_RANK + 1]; /* the layout's axes, from the fastest in src */
  struct geometry geometry;
};

/* Plans a move whose inputs do not overlap its dst, and returns the strategy that it chose. */
const struct strategy *cx_plan_step(struct plan *plan, const struct move *move);
void cx_plan_copy(struct plan *plan, const clx_tensor *dst, const clx_tensor *src);

/* Reserves scratch memory, and returns the offset of its first byte. */
int64_t cx_take_scratch(struct plan *plan, int64_t bytes);

/* A dense tensor in scratch memory with the shape, the order of axes and the repeats of `like`. */
clx_tensor cx_scratch_like(struct plan *plan, const clx_tensor *like, clx_dtype dtype);

struct index_source cx_index_source(const struct plan *plan, const struct job *job);

/* Sums of f16 and bf16 round once, so all the terms for a slice must be at hand together. */
static inline bool cx_sums_halves(const struct move *move) {
  return move->combine == COMBINE_ADD && cx_is_half(move->dst.dtype);
}

/* A size times 2^scale, rounded up. */
static inline int64_t cx_scaled(int64_t size, int scale) {
  return scale >= 0 ? cx_times(size, INT64_C(1) << scale) : divide_up(size, INT64_C(1) << -scale);
}

#endif
