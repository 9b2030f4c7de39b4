/* The patterns of indices in the index matrix. */
#ifndef CLINDEX_PATTERNS_H
#define CLINDEX_PATTERNS_H

#include <clindex.h>

/* Pattern 0, 1, ..., then NULL. */
const char *pattern_name(int pattern);

/* Whether the matrix runs an operation with `count` indices into `extent`. */
bool pattern_applies(int pattern, clx_operation operation, int64_t count, int64_t extent);

void pattern_fill(int64_t *index, int pattern, int64_t count, int64_t extent, uint64_t seed);

#endif
