/* Vectors of 16 elements of which only some lanes count. Where the processor has masked loads and a
 * variable permutation, HAS_LANES is defined. Costs are in tenths of a cycle or so. */
#ifndef CLINDEX_LANES_CL
#define CLINDEX_LANES_CL

#include "common/combine.cl"
#include "cpu/arguments.cl"
#include "cpu/hints.cl"

typedef JOIN(DST_TYPE, 16) lanes_t;

enum { ALL_LANES = 0xffff };

#if COMBINE == COMBINE_ADD
#define COMBINED_LANES(dst, src, value) ADD_SCALED(dst, dst_bits(value), src)
#elif COMBINE == COMBINE_FILL
#define COMBINED_LANES(dst, src, value) dst_bits(value)
#else
#define COMBINED_LANES(dst, src, value) (src)
#endif

#define as_lanes JOIN(JOIN(as_, DST_TYPE), 16)

enum { ELEMENT_COST = COMBINE == COMBINE_ADD ? 20 : COMBINE == COMBINE_FILL ? 10 : 14, WINDOW_COST = 30 };

#if defined(HAS_HINTS) && defined(__AVX512BW__) && defined(__AVX512VL__)
#include "cpu/lanes_avx512.cl"
#else
#if defined(HAS_HINTS) && defined(__AVX2__) && DST_SIZE == 4
#include "cpu/lanes_avx2.cl"
#endif
#include "cpu/lanes_plain.cl"
#endif

#endif
