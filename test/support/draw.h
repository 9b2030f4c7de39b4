/* Random views, values and calls. */
#ifndef CLINDEX_DRAW_H
#define CLINDEX_DRAW_H

#include "testing.h"

/* Elements before and after each view that nothing may touch. */
enum { GUARD = 19 };

struct recipe {
  clx_operation operation;
  clx_dtype dst, src; /* src matters only to a copy */
  int64_t most;       /* elements in a tensor, roughly */
};

/* Often f32. Each dtype costs compilations, so CLINDEX_TEST_DTYPES=N keeps to N of them, up to four. */
clx_dtype draw_dtype(uint64_t *seed);

/* The views have no buffers, and each lies in view_room elements. */
struct call draw_call(uint64_t *seed, struct recipe recipe);
int64_t view_room(const clx_tensor *view);

/* Random bits, mixed with the values at which rounding and saturation go wrong. */
void draw_data(uint64_t *seed, void *memory, int64_t count, clx_dtype dtype);

/* Fills the index's view, in one of several patterns, some with bad values. */
void draw_indices(uint64_t *seed, void *memory, const struct call *call);

/* The offset of an element, by its row-major position. */
int64_t offset_at(const clx_tensor *view, int64_t position);

#endif
