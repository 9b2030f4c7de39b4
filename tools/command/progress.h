/* A bar on the last line of a terminal. Where stderr is none, it shows nothing. */
#ifndef CLINDEX_PROGRESS_H
#define CLINDEX_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

/* Cost is in any unit that grows with time. */
struct progress {
  int64_t cases, cases_done;
  double cost, cost_done;
  double start, drawn_at;
  double deadline; /* by clock_seconds; 0 for none */
  bool is_on_terminal, shares_terminal;
};

void progress_start(struct progress *progress, int64_t cases, double cost);

/* Call it before printing a case's lines, and progress_advance after. */
void progress_make_way(const struct progress *progress);
void progress_advance(struct progress *progress, double cost);

void progress_erase(const struct progress *progress);

#endif
