/* What happens to an element of dst. */
#include "parts.h"

#include <stdlib.h>
#include <string.h>

struct cell {
  int64_t count;
  union {
    struct element sum;
    struct exact_sum exact;
  };
};

clx_dtype sum_dtype(clx_dtype dtype) {
  return dtype == CLX_F16 || dtype == CLX_BF16 ? CLX_F32 : dtype;
}

static clx_dtype cell_dtype(const struct writer *writer) {
  const clx_dtype dtype = writer->call->dst.dtype;
  return writer->reduction == CLX_MIN || writer->reduction == CLX_MAX ? dtype : sum_dtype(dtype);
}

static bool is_exact(const struct writer *writer) {
  return writer->reduction == CLX_MEAN && !dtype_is_float(writer->call->dst.dtype);
}

void open_writer(struct writer *writer, const struct call *call, void *dst) {
  const bool adds = call->operation == CLX_OP_INDEX_ADD;
  *writer = (struct writer){.call = call,
                            .dst = dst,
                            .size = (int64_t)clx_dtype_size(call->dst.dtype),
                            .reduction = adds ? CLX_SUM : call->reduction,
                            .include_self = adds || call->include_self};
  const bool is_in_place =
      writer->include_self && writer->reduction != CLX_MEAN && cell_dtype(writer) == call->dst.dtype;
  if (writer->reduction != CLX_ASSIGN && !is_in_place)
    writer->cells = allocate_zeros(view_end(&call->dst), sizeof(struct cell));
}

static void reduce_term(const struct writer *writer, void *sum, const void *term,
                        const struct element *factor) {
  const clx_dtype dtype = cell_dtype(writer);
  struct element own;
  element_convert(&own, dtype, term, writer->call->dst.dtype);
  if (factor)
    element_reduce(&own, factor, dtype, CLX_PRODUCT);
  element_reduce(sum, &own, dtype, writer->reduction);
}

static void begin_cell(const struct writer *writer, struct cell *cell, const void *self) {
  cell->count = writer->include_self;
  if (is_exact(writer) && writer->include_self)
    exact_add(&cell->exact, self, writer->call->dst.dtype);
  else if (writer->include_self)
    element_convert(&cell->sum, cell_dtype(writer), self, writer->call->dst.dtype);
  else
    element_identity(&cell->sum, cell_dtype(writer), writer->reduction);
}

void write_element(struct writer *writer, int64_t offset, const void *term, const struct element *factor) {
  const clx_dtype dtype = writer->call->dst.dtype;
  const clx_dtype from = writer->call->src.dtype;
  char *dst = writer->dst + offset * writer->size;
  if (writer->cells) {
    struct cell *cell = &writer->cells[offset];
    if (cell->count == 0)
      begin_cell(writer, cell, dst);
    cell->count++;
    if (is_exact(writer))
      exact_add(&cell->exact, term, dtype);
    else
      reduce_term(writer, &cell->sum, term, factor);
  } else if (writer->reduction != CLX_ASSIGN) {
    reduce_term(writer, dst, term, factor);
  } else if (!from || from == dtype) {
    element_copy(dst, term, dtype);
  } else {
    element_convert(dst, dtype, term, from);
  }
}

void write_zero(struct writer *writer, int64_t offset) {
  memset(writer->dst + offset * writer->size, 0, (size_t)writer->size);
}

void close_writer(struct writer *writer) {
  const clx_dtype dtype = writer->call->dst.dtype;
  for (int64_t offset = 0, end = writer->cells ? view_end(&writer->call->dst) : 0; offset < end; offset++) {
    struct cell *cell = &writer->cells[offset];
    char *dst = writer->dst + offset * writer->size;
    if (cell->count == 0)
      continue;
    if (is_exact(writer)) {
      exact_mean(dst, dtype, &cell->exact, cell->count);
      continue;
    }
    if (writer->reduction == CLX_MEAN)
      element_divide(&cell->sum, cell_dtype(writer), cell->count);
    element_convert(dst, dtype, &cell->sum, cell_dtype(writer));
  }
  free(writer->cells);
}
