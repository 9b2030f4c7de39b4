/* Steps one work-item through a nest, a run along the fastest axis at a time. */
#ifndef CLINDEX_CPU_NEST_CL
#define CLINDEX_CPU_NEST_CL

#define LOOPS_OVER_AXES

#include "common/nest.cl"
#include "cpu/hints.cl"

struct stretch {
  struct spot at;
  ulong first, count; /* in the nest */
};

INLINE struct stretch stretch_from(const struct nest *nest, ulong first, ulong end) {
  struct stretch run = {.first = first};
  if (first < end) {
    run.at = find_spot(nest, first);
    run.count = min(end - first, (ulong)nest->axes[0].extent - run.at.along);
  }
  return run;
}

#define FOR_EACH_STRETCH(run, nest, range)                                                                   \
  for (struct stretch run = stretch_from(nest, (range).x, (range).y); run.count;                             \
       run = stretch_from(nest, run.first + run.count, (range).y))

#endif
