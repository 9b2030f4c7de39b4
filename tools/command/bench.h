/* Checks a case against the serial reference, then times it. */
#ifndef CLINDEX_BENCH_H
#define CLINDEX_BENCH_H

#include "suite.h"

/* An operand's buffer, and its twin on the host. Both grow to serve every case. */
struct store {
  clx_tensor buffer; /* of bytes */
  char *host;
  clx_dtype noise;     /* what both begin with, or 0... */
  int64_t noise_bytes; /* ...and how far it goes */
};

/* Zero it, but for rt, to begin. */
struct bench {
  clx_runtime *rt;
  struct store stores[OPERANDS];
  char *expected[OPERANDS], *result[OPERANDS]; /* of the outputs */
  bool lacks_room;                             /* the last case failed since it does not fit the device */
};

struct measurement {
  int64_t wrong_element; /* the first, as an offset in dst or else in the total; or -1 */
  double seconds;        /* for all of the repeats */
  const char *strategy;
};

/* These return false if a call fails, having said why unless room is lacking. */
bool bench_prepare(struct call *call, struct bench *bench, const struct sweep_case *sweep_case);
bool time_calls(double *seconds, clx_runtime *rt, const struct call *call, int64_t count);
bool bench_case(struct measurement *measurement, struct bench *bench, const struct sweep_case *sweep_case);

void bench_release(struct bench *bench);

/* Two for each element named, three if it is added to, one if it is filled; times their size. */
double bytes_moved(const struct sweep_case *sweep_case);

clx_stats stats_of(clx_runtime *rt);

double clock_seconds(void);

#endif
