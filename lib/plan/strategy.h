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

/* Adds a launch with only its program and its buffers. Tensors that it lacks are zeroed. */
struct launch *cx_begin_launch(struct plan *plan, struct program_key program, const clx_tensor *dst,
                               const clx_tensor *src, const clx_tensor *index);

/* Reserves scratch memory, and returns the offset of its first byte. */
int64_t cx_take_scratch(struct plan *plan, int64_t bytes);

/* Refuses a plan that has taken more than the limit. */
clx_status cx_check_scratch(const struct plan *plan);

/* A dense tensor in scratch memory with the shape, the order of axes and the repeats of `like`. */
clx_tensor cx_scratch_like(struct plan *plan, const clx_tensor *like, clx_dtype dtype);

/* The same in row-major order, with no repeats. */
clx_tensor cx_dense_scratch(struct plan *plan, const clx_tensor *like, clx_dtype dtype);

/* Replaces an input by a copy in scratch memory, in the order of axes of `like`, which has its shape and its
 * repeats. What it repeats is copied once. */
void cx_stage_like(struct plan *plan, clx_tensor *input, const clx_tensor *like);

static inline void cx_stage_input(struct plan *plan, clx_tensor *input) {
  cx_stage_like(plan, input, input);
}

/* As cx_plan_step, for a move by element or by tuple too. Returns its strategy's name. */
const char *cx_plan_any_step(struct plan *plan, const struct move *move);

/* The step that comes before a reduction in place which leaves out dst's own elements. */
struct move cx_fill_of_identity(const struct move *move);

/* Refuses loops that the driver would cut short: over `count` terms of one sum, or else shared in a
 * work-group. */
clx_status cx_check_loops(const struct plan *plan, const char *name, int64_t count, bool is_summed);

/* Checks that the device can do what was planned. */
clx_status cx_end_plan(struct plan *plan);

/* For an index into an axis with this bound and stride. */
struct index_source cx_describe_index(const struct plan *plan, clx_operation operation,
                                      const clx_tensor *index, int64_t bound, int64_t stride);
struct index_source cx_index_source(const struct plan *plan, const struct move *move, int64_t bound,
                                    int64_t stride);

/* Whether a tensor, if there is one, needs offsets or counts of 64 bits. */
static inline bool cx_is_wide(const struct plan *plan, const clx_tensor *tensor) {
  const int64_t count = tensor->dtype ? cx_count(tensor) : 0;
  return count > 0 && cx_max(count, cx_reach(tensor).high) >= plan->limits->narrow_reach;
}

/* The exact sums of an integer mean are too long to keep for a pack of elements, or in a stage. */
static inline bool cx_has_long_sums(int combine, clx_dtype dtype) {
  return combine == COMBINE_MEAN && cx_is_integer(dtype);
}

/* Up to this footprint, the processor's own prefetching does as well as ours. */
static inline int64_t cx_near_bytes(const struct limits *limits) {
  return 8 * limits->cache_bytes;
}

/* Whether a tensor that is indexed at random is worth prefetching. */
static inline bool cx_is_far_tensor(const clx_tensor *tensor, const struct limits *limits) {
  return cx_times(cx_count(tensor), cx_dtype(tensor->dtype)->size) > cx_near_bytes(limits);
}

/* The processor's prefetching stops at the end of a page. */
enum { PAGE_BYTES = 4096 };

uint32_t cx_reciprocal(int64_t divisor);

/* A size times 2^scale, rounded up. */
static inline int64_t cx_scaled(int64_t size, int scale) {
  return scale >= 0 ? cx_times(size, INT64_C(1) << scale) : divide_up(size, INT64_C(1) << -scale);
}

#endif
