/* A batch of rows that go into the sums of one row, in a bag or a chain. */
#ifndef CLINDEX_TERMS_CL
#define CLINDEX_TERMS_CL

#include "common/combine.cl"

/* At most SUMMED_ROW elements. */
struct row {
  long count, dst_stride, src_stride;
};

/* They wait here from one batch to the next. */
union row_sums {
  float16 vectors[SUMMED_ROW / 16];
  sum_t each[SUMMED_ROW];
};

enum { MOST_TERMS = 128, TERMS_AHEAD = 24 };

/* A batch. With `prefetches`, TERMS_AHEAD more offsets follow its own. */
struct terms {
  const long *offsets;
  const struct wide *alphas;
  int count, alpha_step;
  bool prefetches, is_first, excludes_self;
  long total; /* in the last batch, the elements that went into each sum; before it, 0 */
};

#endif
