/* Hands out the parts of a launch. Each work-item takes parts from the front of a home range, and then from
 * the back of the others', so a core that wakes late does less. */
#ifndef CLINDEX_CLAIMS_CL
#define CLINDEX_CLAIMS_CL

#include "common/board.h"
#include "cpu/hints.cl"

struct claims {
  int parts, items;
  uint launch;
  int home, visited;
  int next, end, step; /* in the range that is being visited */
};

/* A home that goes with the core finds the data where the last call left it. Any home is correct. */
INLINE struct claims open_claims(struct ticket ticket, int parts, int items, uint item) {
  const struct claims claims = {
      parts, items, ticket.launch, items > 1 ? (int)(core_number(item) % (uint)items) : 0, 0, 0, 0, 0};
  return claims;
}

/* Returns -1 when none is left. */
OUTLINE int claim_part(struct claims *claims, global struct board *board) {
  const int parts = claims->parts;
  if (claims->items == 1)
    return claims->next < parts ? claims->next++ : -1;
  for (;;) {
    if (claims->next != claims->end) {
      const int part = claims->next;
      claims->next += claims->step;
      if (atomic_xchg(board->claims + part, claims->launch) != claims->launch)
        return part;
    }
    /* Whoever took that part goes on from it or has come from the other end, so none is left out. */
    if (claims->visited == claims->items)
      return -1;
    const int home = (claims->home + claims->visited) % claims->items;
    const int first = home * parts / claims->items;
    const int end = (home + 1) * parts / claims->items;
    const bool is_own = claims->visited++ == 0;
    claims->step = is_own ? 1 : -1;
    claims->next = is_own ? first : end - 1;
    claims->end = is_own ? end : first - 1;
  }
}

/* For work with a ticket and shares. */
#define FOR_EACH_PART(part, work, board)                                                                     \
  for (struct claims claims =                                                                                \
           open_claims((work).ticket, (work).shares.parts, (work).shares.groups, (uint)get_global_id(0));    \
       ((part) = claim_part(&claims, board)) >= 0;)

#endif
