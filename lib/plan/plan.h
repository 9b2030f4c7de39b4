/* The planner: a pure function from a move and a device's limits to launches. */
#ifndef CLINDEX_PLAN_H
#define CLINDEX_PLAN_H

#include "common/board.h"
#include "common/walk_memory.h"
#include "tensor/move.h"

struct limits {
  int compute_units;
  int64_t cache_bytes, shared_cache_bytes; /* of one compute unit alone, and the last level */
  int64_t local_bytes;
  int64_t scratch_bytes;
  bool has_f64;
};

struct strategy;

struct plan_options {
  const struct strategy *forced; /* or NULL */
  bool has_padding;
  int64_t padding;
};

enum kernel { KERNEL_ROWS, KERNEL_BANDS, KERNEL_TILES, KERNEL_LINK, KERNEL_CHAINS };

/* All that a program is specialised by. */
struct program_key {
  enum kernel kernel;
  int combine;
  clx_dtype dst, src;
};

/* In a plan, this stands for the runtime's scratch buffer. */
extern const cl_mem cx_scratch; /* NOLINT(misc-misplaced-const): it is the handle that is constant */

/* Every work-group is one work-item. */
struct launch {
  struct program_key program;
  cl_mem dst, src, index;
  size_t local_bytes;
  struct walk walk;
};

enum { MOST_LAUNCHES = 16 };

struct plan {
  const struct limits *limits;
  const struct plan_options *options;
  const char *strategy;
  int64_t scratch_bytes;
  int count;
  struct launch launches[MOST_LAUNCHES];
};

void cx_begin_plan(struct plan *plan, const struct limits *limits, const struct plan_options *options);

/* The move's tensors must lie inside their buffers, and share memory only where they share a buffer. */
clx_status cx_plan_move(struct plan *plan, const struct move *move);

/* Adds a launch with no work for each program that a move with these dtypes could need. */
clx_status cx_plan_warm_up(struct plan *plan, int combine, clx_dtype dst, clx_dtype src);

/* NULL if there is no such strategy. */
const struct strategy *cx_find_strategy(const char *name);

bool cx_same_program(struct program_key a, struct program_key b);
bool cx_needs_f64(struct program_key key);

#endif
