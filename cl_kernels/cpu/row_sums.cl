/* Reduces rows of src, a batch at a time, into sums that are kept apart from dst. */
#ifndef CLINDEX_ROW_SUMS_CL
#define CLINDEX_ROW_SUMS_CL

#include "common/combine.cl"
#include "cpu/halves.cl"

/* At most SUMMED_ROW elements. */
struct row {
  long count, dst_stride, src_stride;
};

union row_sums {
  float16 vectors[SUMMED_ROW / 16];
  sum_t each[SUMMED_ROW];
};

enum { MOST_TERMS = 32 };

struct terms {
  int count;
  global const src_t *rows[MOST_TERMS];
  size_t ahead[MOST_TERMS]; /* a later row for each, to prefetch */
  struct wide alphas[MOST_TERMS];
};

#if CALCULATES && (SRC_IS_HALF || (SRC_KIND == KIND_FLOAT && SRC_SIZE == 4))

/* Sums in f32 go by vectors, as far as they reach in a dense row. */
INLINE long vectors_in(long count, long stride) {
  return stride == 1 ? count / 16 : 0;
}

INLINE float16 load_sixteen(global const src_t *from) {
#if SRC_SIZE == 4
  return ((global const floats16 *)from)->lanes;
#else
  const ushort16 bits = ((global const halves16 *)from)->lanes;
  return SRC_KIND == KIND_BFLOAT ? as_float16(__builtin_convertvector(bits, uint16) << 16)
                                 : widen_f16_terms(bits);
#endif
}

INLINE void store_sixteen(global dst_t *to, float16 sums) {
#if DST_SIZE == 4
  ((global floats16 *)to)->lanes = sums;
#else
  ((global halves16 *)to)->lanes = DST_KIND == KIND_BFLOAT ? narrow_bf16s(sums) : narrow_f16s(sums);
#endif
}

/* This many vectors of sums stay in registers for a whole batch. */
enum { HELD_VECTORS = 4 };
#define FOR_EACH_HELD(count) _Pragma("unroll") for (int k = 0; k < HELD_VECTORS; k++) if (k < (count))

INLINE void add_vectors(union row_sums *sums, const struct terms *terms, long first, const int count) {
  float16 held[HELD_VECTORS];
  FOR_EACH_HELD(count)
  held[k] = sums->vectors[first + k];
#pragma clang loop unroll(disable)
  for (int term = 0; term < terms->count; term++) {
    global const src_t *row = terms->rows[term] + 16 * first;
    FOR_EACH_HELD(count)
    PREFETCH_SOON(terms->ahead[term] + 16 * (first + k) * SRC_SIZE);
    FOR_EACH_HELD(count)
    held[k] =
        NEXT_SUM(held[k], as_float((uint)terms->alphas[term].low), load_sixteen(row + 16L * k), TIMES, PLUS);
  }
  FOR_EACH_HELD(count)
  sums->vectors[first + k] = held[k];
}

/* Each of these returns how many elements it has done. */
INLINE long begin_vectors(union row_sums *sums, global const dst_t *dst, struct row row, bool excludes_self) {
  const long vectors = vectors_in(row.count, excludes_self ? 1 : row.dst_stride);
#pragma clang loop unroll(disable)
  for (long at = 0; at < vectors; at++)
    sums->vectors[at] = excludes_self ? (float16)to_sum(identity()) : load_sixteen(dst + 16 * at);
  return 16 * vectors;
}

INLINE long add_dense(union row_sums *sums, const struct terms *terms, struct row row) {
  const long vectors = vectors_in(row.count, row.src_stride);
  long at = 0;
  for (; at + HELD_VECTORS <= vectors; at += HELD_VECTORS)
    add_vectors(sums, terms, at, HELD_VECTORS);
#pragma clang loop unroll(disable)
  for (; at < vectors; at++)
    add_vectors(sums, terms, at, 1);
  return 16 * vectors;
}

INLINE long finish_vectors(global dst_t *dst, const union row_sums *sums, struct row row, long count) {
#if COMBINE == COMBINE_MEAN
  if (!divides_f32((ulong)count))
    return 0;
#endif
  const long vectors = vectors_in(row.count, row.dst_stride);
#pragma clang loop unroll(disable)
  for (long at = 0; at < vectors; at++)
    store_sixteen(dst + 16 * at,
                  COMBINE == COMBINE_MEAN ? sums->vectors[at] / (float)count : sums->vectors[at]);
  return 16 * vectors;
}

#else

/* Other sums are left to the compiler's vectoriser. */
#define begin_vectors(sums, dst, row, excludes_self) 0
#define finish_vectors(dst, sums, row, count) 0

INLINE long add_dense(union row_sums *RESTRICT sums, const struct terms *terms, struct row row) {
  const long count = row.src_stride == 1 && row.count >= 16 ? row.count : 0;
  for (int term = 0; term < terms->count; term++) {
    global const src_t *from = terms->rows[term];
    const struct wide alpha = terms->alphas[term];
    prefetch_bytes(terms->ahead[term], (count ? count : 1) * SRC_SIZE);
#pragma clang loop interleave_count(1) unroll(disable)
    for (long at = 0; at < count; at++)
      sums->each[at] = add_term(sums->each[at], from[at], alpha);
  }
  return count;
}

#endif

INLINE void begin_row(union row_sums *sums, global const dst_t *dst, struct row row, bool excludes_self) {
#pragma clang loop vectorize(disable) unroll(disable)
  for (long at = begin_vectors(sums, dst, row, excludes_self); at < row.count; at++)
    sums->each[at] = to_sum(excludes_self ? identity() : dst[at * row.dst_stride]);
}

INLINE void add_terms(union row_sums *sums, const struct terms *terms, struct row row) {
#pragma clang loop vectorize(disable) unroll(disable)
  for (long at = add_dense(sums, terms, row); at < row.count; at++) {
    sum_t sum = sums->each[at];
#pragma clang loop vectorize(disable) unroll(disable)
    for (int term = 0; term < terms->count; term++)
      sum = add_term(sum, terms->rows[term][at * row.src_stride], terms->alphas[term]);
    sums->each[at] = sum;
  }
}

/* `count` is of the elements that went into each sum. */
INLINE void finish_row(global dst_t *dst, const union row_sums *sums, struct row row, long count) {
#pragma clang loop vectorize(disable) unroll(disable)
  for (long at = finish_vectors(dst, sums, row, count); at < row.count; at++)
    dst[at * row.dst_stride] = from_sum(sums->each[at], (ulong)count);
}

#endif
