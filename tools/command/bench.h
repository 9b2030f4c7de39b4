/* Checks a case against the serial reference, then times it. */
#ifndef CLINDEX_BENCH_H
#define CLINDEX_BENCH_H

#include "suite.h"

/* The elements that the largest case needs. */
struct room {
  int64_t dst, src, index;
};

/* The buffers serve every case of one dtype. Zero it, but for rt and room, to begin. */
struct bench {
  clx_runtime *rt;
  struct room room;
  clx_tensor dst, src, index;
  char *noise; /* what src holds, and dst before each case */
  char *expected, *result;
  int64_t *indices;
};

struct measurement {
  int64_t wrong_element; /* the first, as an offset in dst; or -1 */
  double seconds;        /* for all of the repeats */
  const char *strategy;
};

/* Before the first case, for each of them. */
void bench_make_room(struct bench *bench, const struct sweep_case *sweep_case);

/* These return false, having said why, if a call fails. */
bool bench_prepare(struct call *call, struct bench *bench, const struct sweep_case *sweep_case);
bool time_calls(double *seconds, clx_runtime *rt, const struct call *call, int64_t count);
bool bench_case(struct measurement *measurement, struct bench *bench, const struct sweep_case *sweep_case);

void bench_release(struct bench *bench);

/* Two for each element named, three if it is added to, one if it is filled; times their size. */
double bytes_moved(const struct call *call);

clx_stats stats_of(clx_runtime *rt);

double clock_seconds(void);

#endif
