/* Times one case under each candidate geometry. */
#ifndef CLINDEX_RACE_H
#define CLINDEX_RACE_H

#include "bench.h"

enum { MOST_CANDIDATES = 64 };

struct candidate {
  clx_tuned geometry;
  clx_runtime *rt; /* forces it */
};

/* The first is the planner's own choice. */
struct field {
  int count;
  struct candidate candidates[MOST_CANDIDATES];
};

/* Their runtimes share the programs of `rt`. */
bool open_field(struct field *field, clx_runtime *rt);
void close_field(struct field *field);

struct race {
  double seconds[MOST_CANDIDATES];
  /* The planner's time over the winner's, both taken again, so that luck in picking the winner does not
   * count. */
  double gap;
};

enum ending { FINISHED, OUT_OF_TIME, FAILED };

/* `deadline` is by clock_seconds. */
enum ending run_race(struct race *race, const struct field *field, struct bench *bench,
                     const struct sweep_case *sweep_case, double deadline);

#endif
