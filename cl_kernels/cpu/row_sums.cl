/* Reduces rows of src, a batch at a time, into sums that are kept apart from dst. */
#ifndef CLINDEX_ROW_SUMS_CL
#define CLINDEX_ROW_SUMS_CL

#include "cpu/hints.cl"
#include "cpu/terms.cl"

#if CALCULATES && (SRC_IS_HALF || (SRC_KIND == KIND_FLOAT && SRC_SIZE == 4))

#define HAS_SUM_VECTORS
#include "cpu/vector_sums.cl"

#else

/* Other sums are left to the compiler's vectoriser. */
INLINE void add_dense(sum_t *RESTRICT sums, global const src_t *src, const struct terms *terms, long count) {
  for (int term = 0; term < terms->count; term++) {
    global const src_t *from = src + terms->offsets[term];
    const struct wide alpha = terms->alphas[(long)term * terms->alpha_step];
    if (terms->prefetches)
      prefetch_bytes((size_t)src + (size_t)terms->offsets[term + TERMS_AHEAD] * SRC_SIZE, count * SRC_SIZE);
#pragma clang loop interleave_count(1) unroll(disable)
    for (long at = 0; at < count; at++)
      sums[at] = add_term(sums[at], from[at], alpha);
  }
}

#endif

INLINE void add_columns(sum_t *sums, global const src_t *src, const struct terms *terms, struct row row) {
  for (int term = 0; terms->prefetches && term < terms->count; term++)
    PREFETCH((size_t)src + (size_t)terms->offsets[term + TERMS_AHEAD] * SRC_SIZE);
#pragma clang loop vectorize(disable) unroll(disable)
  for (long at = 0; at < row.count; at++) {
    sum_t sum = sums[at];
#pragma clang loop vectorize(disable) unroll(disable)
    for (int term = 0; term < terms->count; term++)
      sum = add_term(sum, src[terms->offsets[term] + at * row.src_stride],
                     terms->alphas[(long)term * terms->alpha_step]);
    sums[at] = sum;
  }
}

INLINE void reduce_row(global dst_t *dst, global const src_t *src, union row_sums *sums,
                       const struct terms *terms, struct row row) {
#ifdef HAS_SUM_VECTORS
  if (row.src_stride == 1 && row.count >= 8) {
    reduce_vectors(dst, src, sums->vectors, terms, row);
    return;
  }
#endif
#pragma clang loop vectorize(disable) unroll(disable)
  for (long at = 0; terms->is_first && at < row.count; at++)
    sums->each[at] = to_sum(terms->excludes_self ? identity() : dst[at * row.dst_stride]);
#ifndef HAS_SUM_VECTORS
  if (row.src_stride == 1 && row.count >= 16)
    add_dense(sums->each, src, terms, row.count);
  else
#endif
    add_columns(sums->each, src, terms, row);
#pragma clang loop vectorize(disable) unroll(disable)
  for (long at = 0; terms->total && at < row.count; at++)
    dst[at * row.dst_stride] = from_sum(sums->each[at], (ulong)terms->total);
}

#endif
