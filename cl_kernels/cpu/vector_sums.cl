/* Sums a batch of dense rows in vectors of f32. The last vector overlaps the one before it, and in a row
 * shorter than a vector the two halves overlap, so some sums are simply kept twice. */
#ifndef CLINDEX_VECTOR_SUMS_CL
#define CLINDEX_VECTOR_SUMS_CL

#include "cpu/halves.cl"
#include "cpu/terms.cl"

typedef JOIN(SRC_TYPE, 16) sixteen_t;
LOOSE_VECTORS(terms, SRC_TYPE);

union sixteen {
  sixteen_t all;
  src_t each[16];
};

/* Where a vector's second half begins, from its first. */
enum { WHOLE = 8 };

INLINE float16 widen_sixteen(sixteen_t terms) {
#if SRC_SIZE == 4
  return terms;
#else
  return SRC_KIND == KIND_BFLOAT ? as_float16(__builtin_convertvector(terms, uint16) << 16)
                                 : widen_f16_terms(terms);
#endif
}

INLINE sixteen_t narrow_sixteen(float16 sums) {
#if DST_SIZE == 4
  return sums;
#else
  return DST_KIND == KIND_BFLOAT ? narrow_bf16s(sums) : narrow_f16s(sums);
#endif
}

INLINE sixteen_t load_sixteen(global const src_t *from, long second) {
  return second == WHOLE ? ((global const terms16 *)from)->lanes
                         : (sixteen_t)(((global const terms8 *)from)->lanes,
                                       ((global const terms8 *)(from + second))->lanes);
}

OUTLINE float16 load_lane_by_lane(global const dst_t *from, long second, long stride) {
  union sixteen own;
#pragma clang loop vectorize(disable) unroll(disable)
  for (long lane = 0; lane < 8; lane++) {
    own.each[lane] = from[lane * stride];
    own.each[8 + lane] = from[(second + lane) * stride];
  }
  return widen_sixteen(own.all);
}

OUTLINE void store_lane_by_lane(global dst_t *to, long second, long stride, sixteen_t results) {
  const union sixteen own = {results};
#pragma clang loop vectorize(disable) unroll(disable)
  for (long lane = 0; lane < 8; lane++) {
    to[lane * stride] = own.each[lane];
    to[(second + lane) * stride] = own.each[8 + lane];
  }
}

INLINE float16 begin_sixteen(global const dst_t *dst, long second, long stride, bool excludes_self) {
  return excludes_self ? (float16)to_sum(identity())
         : stride == 1 ? widen_sixteen(load_sixteen(dst, second))
                       : load_lane_by_lane(dst, second, stride);
}

#if COMBINE == COMBINE_MEAN
OUTLINE float16 divide_lane_by_lane(float16 sums, long count) {
  union sixteen_floats means = {sums};
#pragma clang loop unroll(disable)
  for (int lane = 0; lane < 16; lane++)
    means.each[lane] = divide_f32(means.each[lane], (ulong)count);
  return means.all;
}
#endif

INLINE void end_sixteen(global dst_t *dst, long second, long stride, float16 sums, long count) {
#if COMBINE == COMBINE_MEAN
  sums = divides_f32((ulong)count) ? sums / (float)count : divide_lane_by_lane(sums, count);
#endif
  const sixteen_t results = narrow_sixteen(sums);
  if (stride != 1) {
    store_lane_by_lane(dst, second, stride, results);
  } else if (second == WHOLE) {
    ((global terms16 *)dst)->lanes = results;
  } else {
    ((global terms8 *)dst)->lanes = results.lo;
    ((global terms8 *)(dst + second))->lanes = results.hi;
  }
}

/* This many vectors of sums stay in registers for a whole batch. */
enum { HELD_VECTORS = 4 };
#define FOR_EACH_HELD(count) _Pragma("unroll") for (int k = 0; k < HELD_VECTORS; k++) if (k < (count))

/* Takes `count` vectors from the column `first` on. The last of them begins at the column `last`. */
INLINE void reduce_held(global dst_t *dst, global const src_t *src, float16 *sums, const struct terms *terms,
                        long stride, long first, long last, const int count, long second) {
#define COLUMN (k + 1 < count ? first + 16L * k : last)
  float16 held[HELD_VECTORS];
  FOR_EACH_HELD(count)
  held[k] =
      terms->is_first ? begin_sixteen(dst + COLUMN * stride, second, stride, terms->excludes_self) : sums[k];
  const struct wide *alpha = terms->alphas;
#pragma clang loop unroll(disable)
  for (int term = 0; term < terms->count; term++, alpha += terms->alpha_step) {
    if (terms->prefetches) {
      const size_t ahead = (size_t)src + (size_t)terms->offsets[term + TERMS_AHEAD] * SRC_SIZE;
      FOR_EACH_HELD((count * SRC_SIZE + 3) / 4)
      PREFETCH_SOON(ahead + first * SRC_SIZE + (long)k * LINE_BYTES);
      PREFETCH_SOON(ahead + (last + second + 7) * SRC_SIZE);
    }
    FOR_EACH_HELD(count)
    held[k] = NEXT_SUM(held[k], as_float((uint)alpha->low),
                       widen_sixteen(load_sixteen(src + terms->offsets[term] + COLUMN, second)), TIMES, PLUS);
  }
  FOR_EACH_HELD(count) {
    if (terms->total)
      end_sixteen(dst + COLUMN * stride, second, stride, held[k], terms->total);
    else
      sums[k] = held[k];
  }
#undef COLUMN
}

/* Vectors that overlap are held together, so that both begin from dst before either ends in it. */
INLINE void reduce_vectors(global dst_t *dst, global const src_t *src, float16 *sums,
                           const struct terms *terms, struct row row) {
  const long stride = row.dst_stride;
  if (row.count <= 16) {
    reduce_held(dst, src, sums, terms, stride, 0, 0, 1, row.count - 8);
    return;
  }
  for (long first = 0, left = (row.count + 15) / 16; left;) {
    const long count = left <= HELD_VECTORS       ? left
                       : left == HELD_VECTORS + 1 ? HELD_VECTORS - 1
                                                  : HELD_VECTORS;
    const long last = left == count ? row.count - 16 : first + 16 * (count - 1);
    if (count == 4)
      reduce_held(dst, src, sums, terms, stride, first, last, 4, WHOLE);
    else if (count == 3)
      reduce_held(dst, src, sums, terms, stride, first, last, 3, WHOLE);
    else
      reduce_held(dst, src, sums, terms, stride, first, last, 2, WHOLE);
    first += 16 * count;
    sums += count;
    left -= count;
  }
}

#endif
