/* What the files of the reference share. */
#ifndef CLINDEX_REFERENCE_PARTS_H
#define CLINDEX_REFERENCE_PARTS_H

#include "reference.h"

/* Assigns or reduces into elements of dst, as the call says. Reductions land in dst when it is closed. */
struct writer {
  const struct call *call;
  char *dst;
  int64_t size;
  clx_reduction reduction;
  bool include_self;
  struct cell *cells; /* by offset in dst, for a reduction */
};

void open_writer(struct writer *writer, const struct call *call, void *dst);
void close_writer(struct writer *writer);

/* `factor` is NULL, or in the dtype of the call's value. */
void write_element(struct writer *writer, int64_t offset, const void *term, const struct element *factor);
void write_zero(struct writer *writer, int64_t offset);

/* The dtype in which sums and products are kept. */
clx_dtype sum_dtype(clx_dtype dtype);

const void *element_at(const void *memory, const clx_tensor *view, int64_t position);

/* A value of any integer dtype. A u64 past 2^63 gives INT64_MAX. */
int64_t integer_at(const void *memory, const clx_tensor *view, int64_t position);

/* The slice that a position of the index names, or -1. Positions must be read in order. */
int64_t read_slice(const struct call *call, struct memory memory, int64_t position, struct outcome *outcome);

/* Keeps the first. */
void note_bad(struct outcome *outcome, const char *name, int64_t position);

void *allocate_zeros(int64_t count, size_t size);

void move_slices(struct writer *writer, struct memory memory, struct outcome *outcome);
void move_elements(struct writer *writer, struct memory memory, struct outcome *outcome);
void move_tuples(struct writer *writer, struct memory memory, struct outcome *outcome);
void reduce_bags(struct writer *writer, struct memory memory, struct outcome *outcome);
void apply_filter(const struct call *call, struct memory memory, struct outcome *outcome);

#endif
