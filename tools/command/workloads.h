/* What programs really do with indices and masks, each at a small and a large size. */
#ifndef CLINDEX_WORKLOADS_H
#define CLINDEX_WORKLOADS_H

#include "reference.h"

enum spread { EVEN, ZIPF, BELL, SHUFFLED_ROWS };

/* tools/peers/workloads_bench.py knows this layout. */
struct workload {
  const char *name;
  double bytes; /* of the elements, indices and masks that must be read or written */
  bool is_large;
  uint64_t seed;
  enum spread spread; /* of an index */
  int density;        /* the percentage of a mask that is true */
  struct call call;   /* without buffers */
};

/* Workload 0, 1, ..., until it returns false. Seed 0 gives the suite's own sizes, and another seed sizes from
 * 0.7 to 1.4 times those. */
bool find_workload(struct workload *workload, int number, uint64_t seed);

/* Writes an input to the memory that stands for its buffer, or returns false if noise will do. */
bool make_workload_input(const struct workload *workload, enum operand operand, void *memory);

#endif
