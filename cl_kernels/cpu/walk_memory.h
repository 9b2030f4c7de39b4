/* Where a work-item's tables lie in local memory, in words. */
#ifndef CLINDEX_WALK_MEMORY_H
#define CLINDEX_WALK_MEMORY_H

#include "cpu/walk.h"

/* It is handed out in vectors of 16 words. */
enum { LOCAL_VECTOR_BYTES = 128 };

struct walk_memory {
  i64 across, down, chunk, spare, write_runs, slots, column_runs, places, windows, fragments, stage;
};

/* A window has 18 words and at least 3 entries on average; a fragment has 4 words and at least 1.5. */
enum { BAND = 16, WINDOW_WORDS = 18, FRAGMENT_WORDS = 4 };

/* Windows take about as long to find as this many rows take to move. */
enum { FEWEST_USES = 6 };

static inline i64 most_windows(i64 entries) {
  return entries / 3;
}

static inline i64 most_fragments(i64 entries) {
  return entries * 2 / 3;
}

static inline struct walk_memory walk_memory(const struct walk *walk) {
  const i64 across = walk->across_size;
  const i64 down = walk->down_size;
  const i64 either = across > down ? across : down;
  /* Whole vectors of 8, and one to spare. */
  const i64 chunk = walk->positions ? (walk->axes[walk->positions].step.block + 15) / 8 * 8 : 0;
  struct walk_memory at;
  at.chunk = 0;
  at.spare = at.chunk + 2 * chunk;
  at.across = at.spare + (walk->sorts ? walk->index.bound : chunk);
  at.down = at.across + 2 * across;
  at.write_runs = at.down + 2 * down;
  at.slots = at.write_runs + (walk->has_windows ? 0 : 3 * either);
  at.column_runs = at.slots + (walk->pitch ? down : 0);
  at.places = at.column_runs + (walk->pitch ? 3 * down : 0);
  at.windows = at.places + (walk->pitch && !walk->has_windows ? across + BAND : 0);
  at.fragments = at.windows + (walk->has_windows ? WINDOW_WORDS * most_windows(across) : 0);
  at.stage =
      (at.fragments + (walk->has_windows ? FRAGMENT_WORDS * most_fragments(across) : 0) + 15) / 16 * 16;
  return at;
}

#endif
