/* One of the work-groups that met a bad index searches for the lowest. All work-items make both calls, with
 * an offset of local memory for each of them and one more. */
#ifndef CLINDEX_GPU_FAULTS_CL
#define CLINDEX_GPU_FAULTS_CL

#include "common/index.cl"
#include "common/offsets.cl"

/* `bad` is NOWHERE if this work-item met none. The work-group that must search gets one of the others. */
INLINE offset_t claim_for_group(global struct board *board, struct ticket ticket, local offset_t *shared,
                                offset_t bad) {
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0)
    shared[0] = NOWHERE;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (bad != NOWHERE && claim_fault(board, ticket))
    shared[0] = bad;
  barrier(CLK_LOCAL_MEM_FENCE);
  return shared[0];
}

/* True for the first work-item with the lowest position, in the work-group that searched. */
INLINE bool is_lowest_in_group(local offset_t *shared, offset_t found, bool is_claimed) {
  const uint item = get_local_id(0);
  if (is_claimed)
    shared[1 + item] = found;
  barrier(CLK_LOCAL_MEM_FENCE);
  bool is_lowest = is_claimed;
  for (uint other = 0; is_lowest && other < get_local_size(0); other++)
    is_lowest = shared[1 + other] > found || (shared[1 + other] == found && other >= item);
  return is_lowest;
}

/* A bad offset comes before any bad index. */
INLINE offset_t order_of(struct fault fault) {
  return (offset_t)fault.position | (fault.kind == FAULT_OFFSET ? 0 : ~(NOWHERE >> 1));
}

/* Both steps, where `search` gives the lowest fault in a work-item's share, or a position of -1. */
#define REPORT_FAULT(board, ticket, shared, has_bad, search)                                                 \
  do {                                                                                                       \
    const bool is_claimed = claim_for_group(board, ticket, shared, (has_bad) ? 0 : NOWHERE) != NOWHERE;      \
    struct fault fault = {0};                                                                                \
    if (is_claimed)                                                                                          \
      fault = (search);                                                                                      \
    if (is_lowest_in_group(shared, order_of(fault), is_claimed))                                             \
      log_fault(board, ticket, fault);                                                                       \
  } while (0)

#endif
