/* Hands out the parts of a walk. Each work-item takes parts from the front of a home range, and then from the
 * back of the others', so a core that wakes late does less. */
#ifndef CLINDEX_CLAIMS_CL
#define CLINDEX_CLAIMS_CL

#include "cpu/arguments.cl"
#include "cpu/hints.cl"

struct claims {
  int home, visited;
  int next, end, step; /* in the range that is being visited */
};

/* A home that goes with the core finds the data where the last call left it. Any home is correct. */
INLINE struct claims open_claims(const struct walk *walk, uint item) {
  const struct claims claims = {walk->items > 1 ? (int)(core_number(item) % (uint)walk->items) : 0, 0, 0, 0,
                                0};
  return claims;
}

/* Returns -1 when none is left. */
OUTLINE int claim_part(struct claims *claims, const struct walk *walk, global struct board *board) {
  const int parts = walk->tile_parts * walk->index_parts;
  if (walk->items == 1)
    return claims->next < parts ? claims->next++ : -1;
  for (;;) {
    if (claims->next != claims->end) {
      const int part = claims->next;
      claims->next += claims->step;
      if (atomic_xchg(board->claims + part, walk->ticket.launch) != walk->ticket.launch)
        return part;
    }
    /* Whoever took that part goes on from it or has come from the other end, so none is left out. */
    if (claims->visited == walk->items)
      return -1;
    const int home = (claims->home + claims->visited) % walk->items;
    const int first = home * parts / walk->items;
    const int end = (home + 1) * parts / walk->items;
    const bool is_own = claims->visited++ == 0;
    claims->step = is_own ? 1 : -1;
    claims->next = is_own ? first : end - 1;
    claims->end = is_own ? end : first - 1;
  }
}

#endif
