/* A few cases from each class of layout, for tuning. */
#ifndef CLINDEX_SAMPLES_H
#define CLINDEX_SAMPLES_H

#include "bench.h"

enum { SAMPLES_PER_CLASS = 8, MOST_CLASSES = 128 };

struct sampled_class {
  char name[CLX_CLASS_BYTES];
  int64_t seen;
  int count;
  struct sweep_case cases[SAMPLES_PER_CLASS];
};

struct samples {
  int count;
  struct sampled_class classes[MOST_CLASSES];
};

/* Draws from the index suite, with plain copies and fills of its layouts, and sets the bench's room. Tensors
 * that would crowd the device are left out. */
bool draw_samples(struct samples *samples, struct bench *bench, const struct sweep_options *options);

#endif
