/* Random data for the tensors of a case. */
#ifndef CLINDEX_NOISE_H
#define CLINDEX_NOISE_H

#include <clindex.h>

/* Floats are from -1 to 1, and so stay finite and normal however often they are added. */
void make_noise(void *memory, int64_t count, clx_dtype dtype, uint64_t seed);

#endif
