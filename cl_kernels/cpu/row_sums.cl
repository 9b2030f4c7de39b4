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

/* Sums in f32 go by vectors in a dense row. The last vector overlaps the one before it, and in a row shorter
 * than a vector the two halves overlap, so some sums are simply kept twice. */
INLINE bool has_vectors(struct row row) {
  return row.dst_stride == 1 && row.src_stride == 1 && row.count >= 8;
}

/* The columns at which the halves of a vector begin. */
INLINE long2 columns_of(struct row row, long vector) {
  const long high = 16 * vector + 8 < row.count - 8 ? 16 * vector + 8 : row.count - 8;
  return (long2)(high < 8 ? 0 : high - 8, high);
}

LOOSE_VECTOR(terms, SRC_TYPE, 8);

INLINE float16 load_sixteen(global const src_t *from, long2 columns) {
  const JOIN(SRC_TYPE, 16) terms = (JOIN(SRC_TYPE, 16))(((global const terms8 *)(from + columns.x))->lanes,
                                                        ((global const terms8 *)(from + columns.y))->lanes);
#if SRC_SIZE == 4
  return terms;
#else
  return SRC_KIND == KIND_BFLOAT ? as_float16(__builtin_convertvector(terms, uint16) << 16)
                                 : widen_f16_terms(terms);
#endif
}

INLINE void store_sixteen(global dst_t *to, long2 columns, float16 sums) {
#if DST_SIZE == 4
  const float16 results = sums;
#else
  const ushort16 results = DST_KIND == KIND_BFLOAT ? narrow_bf16s(sums) : narrow_f16s(sums);
#endif
  ((global terms8 *)(to + columns.x))->lanes = results.lo;
  ((global terms8 *)(to + columns.y))->lanes = results.hi;
}

/* This many vectors of sums stay in registers for a whole batch. */
enum { HELD_VECTORS = 4 };
#define FOR_EACH_HELD(count) _Pragma("unroll") for (int k = 0; k < HELD_VECTORS; k++) if (k < (count))

INLINE void add_held(union row_sums *sums, const struct terms *terms, struct row row, long first,
                     const int count) {
  const long2 last = columns_of(row, first + count - 1) - 16 * first;
  float16 held[HELD_VECTORS];
  FOR_EACH_HELD(count)
  held[k] = sums->vectors[first + k];
#pragma clang loop unroll(disable)
  for (int term = 0; term < terms->count; term++) {
    global const src_t *from = terms->rows[term] + 16 * first;
    const size_t ahead = terms->ahead[term] + 16 * first * SRC_SIZE;
    FOR_EACH_HELD(count)
    PREFETCH_SOON(ahead + 16L * k * SRC_SIZE);
    PREFETCH_SOON(ahead + (last.y + 7) * SRC_SIZE);
    FOR_EACH_HELD(count)
    held[k] = NEXT_SUM(held[k], as_float((uint)terms->alphas[term].low),
                       load_sixteen(from, k + 1 < count ? (long2)(16L * k, 16L * k + 8) : last), TIMES, PLUS);
  }
  FOR_EACH_HELD(count)
  sums->vectors[first + k] = held[k];
}

/* Each of these returns whether it has done the row. */
INLINE bool begin_vectors(union row_sums *sums, global const dst_t *dst, struct row row, bool excludes_self) {
#pragma clang loop unroll(disable)
  for (long at = 0; has_vectors(row) && 16 * at < row.count; at++)
    sums->vectors[at] = excludes_self ? (float16)to_sum(identity()) : load_sixteen(dst, columns_of(row, at));
  return has_vectors(row);
}

INLINE bool add_vectors(union row_sums *sums, const struct terms *terms, struct row row) {
  const long vectors = has_vectors(row) ? (row.count + 15) / 16 : 0;
  long at = 0;
  for (; at + HELD_VECTORS <= vectors; at += HELD_VECTORS)
    add_held(sums, terms, row, at, HELD_VECTORS);
  if (vectors - at == 3)
    add_held(sums, terms, row, at, 3);
  else if (vectors - at == 2)
    add_held(sums, terms, row, at, 2);
  else if (vectors - at == 1)
    add_held(sums, terms, row, at, 1);
  return has_vectors(row);
}

INLINE float16 divide_sixteen(float16 sums, long count) {
#if COMBINE == COMBINE_MEAN
  if (divides_f32((ulong)count))
    return sums / (float)count;
  union sixteen_floats means = {sums};
#pragma clang loop unroll(disable)
  for (int lane = 0; lane < 16; lane++)
    means.each[lane] = divide_f32(means.each[lane], (ulong)count);
  return means.all;
#else
  return sums;
#endif
}

INLINE bool finish_vectors(global dst_t *dst, const union row_sums *sums, struct row row, long count) {
#pragma clang loop unroll(disable)
  for (long at = 0; has_vectors(row) && 16 * at < row.count; at++)
    store_sixteen(dst, columns_of(row, at), divide_sixteen(sums->vectors[at], count));
  return has_vectors(row);
}

#else

/* Other sums are left to the compiler's vectoriser. */
#define begin_vectors(sums, dst, row, excludes_self) false
#define finish_vectors(dst, sums, row, count) false

INLINE bool add_vectors(union row_sums *RESTRICT sums, const struct terms *terms, struct row row) {
  if (row.src_stride != 1 || row.count < 16)
    return false;
  for (int term = 0; term < terms->count; term++) {
    global const src_t *from = terms->rows[term];
    const struct wide alpha = terms->alphas[term];
    prefetch_bytes(terms->ahead[term], row.count * SRC_SIZE);
#pragma clang loop interleave_count(1) unroll(disable)
    for (long at = 0; at < row.count; at++)
      sums->each[at] = add_term(sums->each[at], from[at], alpha);
  }
  return true;
}

#endif

INLINE void begin_row(union row_sums *sums, global const dst_t *dst, struct row row, bool excludes_self) {
  if (begin_vectors(sums, dst, row, excludes_self))
    return;
#pragma clang loop vectorize(disable) unroll(disable)
  for (long at = 0; at < row.count; at++)
    sums->each[at] = to_sum(excludes_self ? identity() : dst[at * row.dst_stride]);
}

INLINE void add_terms(union row_sums *sums, const struct terms *terms, struct row row) {
  if (add_vectors(sums, terms, row))
    return;
  for (int term = 0; term < terms->count; term++)
    PREFETCH_SOON(terms->ahead[term]);
#pragma clang loop vectorize(disable) unroll(disable)
  for (long at = 0; at < row.count; at++) {
    sum_t sum = sums->each[at];
#pragma clang loop vectorize(disable) unroll(disable)
    for (int term = 0; term < terms->count; term++)
      sum = add_term(sum, terms->rows[term][at * row.src_stride], terms->alphas[term]);
    sums->each[at] = sum;
  }
}

/* `count` is of the elements that went into each sum. */
INLINE void finish_row(global dst_t *dst, const union row_sums *sums, struct row row, long count) {
  if (finish_vectors(dst, sums, row, count))
    return;
#pragma clang loop vectorize(disable) unroll(disable)
  for (long at = 0; at < row.count; at++)
    dst[at * row.dst_stride] = from_sum(sums->each[at], (ulong)count);
}

#endif
