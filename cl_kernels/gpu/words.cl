/* A word is what a work-item loads or stores at once: an element, or a pack of them. For packs, DST_WORD and
 * SRC_WORD give the bytes, of which the larger is 16. */
#ifndef CLINDEX_WORDS_CL
#define CLINDEX_WORDS_CL

#include "common/combine.cl"

#ifdef DST_WORD
#define WORD_1 uchar
#define WORD_2 ushort
#define WORD_4 uint
#define WORD_8 ulong
#define WORD_16 uint4
typedef JOIN(WORD_, DST_WORD) dst_word;
typedef JOIN(WORD_, SRC_WORD) src_word;
#else
typedef dst_t dst_word;
typedef src_t src_word;
#endif

enum { LANES = sizeof(dst_word) / DST_SIZE };

union dst_lanes {
  dst_word word;
  dst_t each[LANES];
};

union src_lanes {
  src_word word;
  src_t each[LANES];
};

#define FOR_EACH_LANE _Pragma("unroll") for (int lane = 0; lane < LANES; lane++)

/* A work-item has this many loads in flight before it uses the first. */
enum { BATCH = 4 };
#define FOR_BATCH _Pragma("unroll") for (uint k = 0; k < BATCH; k++)

INLINE src_word zero_word(void) {
  const union src_lanes zero = {.each = {0}};
  return zero.word;
}

#if !REDUCES

INLINE dst_word moved_word(src_word word, struct wide value) {
#if COMBINE == COMBINE_ASSIGN && SAME_DTYPE
  return word;
#else
  const union src_lanes from = {word};
  union dst_lanes to;
  FOR_EACH_LANE
  to.each[lane] = COMBINED(to.each[lane], from.each[lane], value);
  return to.word;
#endif
}

#elif COMBINE == COMBINE_ADD && defined(DST_WORD) && DST_SIZE <= 8 &&                                        \
    (DST_KIND == KIND_UNSIGNED || (DST_KIND == KIND_FLOAT && DST_SIZE >= 4))

/* A pack of these is a vector of the language. */
#define LANES_1 16
#define LANES_2 8
#define LANES_4 4
#define LANES_8 2
#define SUM_TYPE JOIN(DST_TYPE, JOIN(LANES_, DST_SIZE))

struct sums {
  SUM_TYPE vector;
};

INLINE struct sums begin_sums(dst_word word, bool excludes_self) {
  const struct sums sums = {JOIN(as_, SUM_TYPE)(excludes_self ? zero_word() : word)};
  return sums;
}

INLINE void add_word(struct sums *sums, src_word word, struct wide alpha) {
  sums->vector = ADD_SCALED(sums->vector, dst_bits(alpha), JOIN(as_, SUM_TYPE)(word));
}

INLINE dst_word finish_sums(const struct sums *sums, ulong count) {
  return as_uint4(sums->vector);
}

#else

struct sums {
  sum_t each[LANES];
};

INLINE struct sums begin_sums(dst_word word, bool excludes_self) {
  const union dst_lanes old = {word};
  struct sums sums;
  FOR_EACH_LANE
  sums.each[lane] = to_sum(excludes_self ? identity() : old.each[lane]);
  return sums;
}

INLINE void add_word(struct sums *sums, src_word word, struct wide alpha) {
  const union src_lanes terms = {word};
  FOR_EACH_LANE
  sums->each[lane] = add_term(sums->each[lane], terms.each[lane], alpha);
}

INLINE dst_word finish_sums(const struct sums *sums, ulong count) {
  union dst_lanes result;
  FOR_EACH_LANE
  result.each[lane] = from_sum(sums->each[lane], count);
  return result.word;
}

#endif

#endif
