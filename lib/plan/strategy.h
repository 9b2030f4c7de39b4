/* What a strategy is, and the steps from which strategies make plans. */
#ifndef CLINDEX_STRATEGY_H
#define CLINDEX_STRATEGY_H

#include "plan/plan.h"
#include "tensor/layout.h"

struct job {
  const struct move *move;
  struct layout layout;
  int64_t size;                 /* of an element: the larger of dst's and src's */
  int64_t bytes;                /* the elements named, times that */
  int64_t footprint;            /* the bytes in the cache lines that it touches, on both sides */
  int by_src[CLX_MAX_RANK + 1]; /* the layout's axes, from the fastest in src */
};

enum fitness { UNABLE, ABLE, SUITED };

struct strategy {
  const char *name;
  enum fitness (*fitness)(const struct plan *plan, const struct job *job);
  void (*plan)(struct plan *plan, const struct job *job);
};

extern const struct strategy cx_rows, cx_bands, cx_tiles, cx_chains, cx_widened;

/* Plans a move whose inputs do not overlap its dst, and returns the strategy that it chose. */
const struct strategy *cx_plan_step(struct plan *plan, const struct move *move);
void cx_plan_copy(struct plan *plan, const clx_tensor *dst, const clx_tensor *src);

/* Reserves scratch memory, and returns the offset of its first byte. */
int64_t cx_take_scratch(struct plan *plan, int64_t bytes);

/* A dense tensor in scratch memory with the shape, the order of axes and the repeats of `like`. */
clx_tensor cx_scratch_like(struct plan *plan, const clx_tensor *like, clx_dtype dtype);

/* Moves of equal size, and sums that wrap alike, share a program. */
struct program_key cx_program_key(enum kernel kernel, int combine, clx_dtype dst, clx_dtype src);

/* Whether elements are combined as plain vectors of 16. */
bool cx_has_lanes(int combine, clx_dtype dst, clx_dtype src);

/* Sums of f16 and bf16 round once, so all the terms for a slice must be at hand together. */
static inline bool cx_sums_halves(const struct move *move) {
  return move->combine == COMBINE_ADD && cx_is_half(move->dst.dtype);
}

#endif
