/* Writes down what the planner does and why. Each call does nothing unless the plan has an explanation. */
#ifndef CLINDEX_EXPLAIN_H
#define CLINDEX_EXPLAIN_H

#include "plan/strategy.h"

/* Adds to the text. What does not fit is left out. */
__attribute__((format(printf, 2, 3))) void cx_note(const struct plan *plan, const char *format, ...);

/* The job's class and layout, each strategy's verdict, and the choice. */
void cx_note_choice(const struct plan *plan, const struct job *job, const struct strategy *chosen,
                    clx_choice choice);

/* What a tile takes of each axis of the job's layout. */
void cx_note_tile(const struct plan *plan, const struct job *job, const int64_t *blocks);

/* Every launch, and the fields about the one that does the most. */
void cx_note_launches(const struct plan *plan);

#endif
