/* How the work-groups of a search for a violation, a false and then a true, stop one another and agree. */
#ifndef CLINDEX_SEARCH_CL
#define CLINDEX_SEARCH_CL

#include "common/predicate.cl"

/* `bits` has a result for each of some neighbours, and `before` that of the element before them. */
#define HAS_VIOLATION(bits, before) (((bits) & ~((bits) << 1 | (before))) != 0)

INLINE bool passes_before(const struct nest *nest, global const src_t *tested, offset_t number) {
  return number == 0 || passes_at(nest, tested, number - 1);
}

/* Tells the others what this work-group has found, and returns whether any has found a violation. */
INLINE bool share_finding(global struct board *board, bool is_found) {
  return (atomic_or(&board->search.is_found, (uint)is_found) != 0) | is_found;
}

/* For one work-item of each work-group, once it has shared its finding. */
INLINE void end_search(const struct nest *nest, global uchar *result, global struct board *board) {
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  if (atomic_inc(&board->search.finished) + 1 != (uint)nest->shares.groups)
    return;
  result[nest->as.scan.total] = atomic_xchg(&board->search.is_found, 0) == 0;
  atomic_xchg(&board->search.next_part, 0);
  atomic_xchg(&board->search.finished, 0);
}

#endif
