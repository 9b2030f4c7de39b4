/* The sizes and bounds of the 508 cases that XLA's slice_test runs on a GPU. */
#ifndef CLINDEX_SLICE_CASES_H
#define CLINDEX_SLICE_CASES_H

#include <clindex.h>

enum { SLICE_RANK = 4, SLICE_CASES = 508 };

struct slice_case {
  clx_dtype dtype;
  int rank;
  bool src_is_column_major, dst_is_column_major;
  int64_t shape[SLICE_RANK], starts[SLICE_RANK], limits[SLICE_RANK], steps[SLICE_RANK];
};

struct slice_case slice_case(int number);

#endif
