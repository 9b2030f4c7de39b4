/* The indices, offsets and masks of the workloads. */
#include "random.h"
#include "workloads.h"

#include <math.h>
#include <stdlib.h>

static double random_share(uint64_t *seed) {
  return (double)(random_bits(seed) >> 11) * 0x1p-53;
}

/* With Zipf's law the k-th most common row has a share of about 1/k. Its place in the table is random. */
static int64_t draw_value(uint64_t *seed, enum spread spread, int64_t bound) {
  if (spread == ZIPF) {
    uint64_t rank = (uint64_t)pow((double)bound, random_share(seed));
    return random_below(&rank, bound);
  }
  int64_t sum = 0;
  const int terms = spread == BELL ? 4 : 1;
  for (int term = 0; term < terms; term++)
    sum += random_below(seed, bound);
  return sum / terms;
}

static void make_index(const struct workload *workload, int64_t *index, uint64_t *seed) {
  const struct call *call = &workload->call;
  for (int64_t at = 0; at < view_end(&call->index); at++) {
    const int64_t bound = bound_at(call, at);
    if (workload->spread != SHUFFLED_ROWS) {
      index[at] = draw_value(seed, workload->spread, bound);
      continue;
    }
    const int64_t other = at - random_below(seed, at % bound + 1);
    index[at] = index[other];
    index[other] = at % bound;
  }
}

static int compare_starts(const void *a, const void *b) {
  return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b);
}

static void make_offsets(const struct call *call, int64_t *offsets, uint64_t *seed) {
  for (int64_t bag = 0; bag < call->offsets.shape[0]; bag++)
    offsets[bag] = bag ? random_below(seed, call->index.shape[0]) : 0;
  qsort(offsets, (size_t)call->offsets.shape[0], sizeof *offsets, compare_starts);
}

bool make_workload_input(const struct workload *workload, enum operand operand, void *memory) {
  const struct call *call = &workload->call;
  const clx_tensor *view = &call->views[operand];
  uint64_t seed = workload->seed * OPERANDS + operand;
  if (view->dtype == CLX_BOOL)
    for (int64_t at = 0; at < view_end(view); at++)
      ((bool *)memory)[at] = random_below(&seed, 100) < workload->density;
  else if (operand == INDEX)
    make_index(workload, memory, &seed);
  else if (operand == OFFSETS)
    make_offsets(call, memory, &seed);
  else if (operand == SRC && view->dtype == CLX_I64)
    *(int64_t *)memory = 1;
  else
    return false;
  return true;
}
