/* COMBINED: what an element of dst becomes. `value` holds the bits of alpha or of the fill value. */
#ifndef CLINDEX_COMBINE_CL
#define CLINDEX_COMBINE_CL

#include "common/half.cl"
#if COMBINE == COMBINE_ASSIGN && !SAME_DTYPE
#include "common/convert.cl"
#elif REDUCES
#include "common/reduce.cl"
#endif

/* Each side is read only if the result needs it. */
#if COMBINE == COMBINE_FILL
#define COMBINED(dst, src, value) ((void)sizeof(src), dst_bits(value))
#elif REDUCES
#define COMBINED(dst, src, value) add_term(dst, src, value)
#elif SAME_DTYPE
#define COMBINED(dst, src, value) (src)
#else
#define COMBINED(dst, src, value) convert_element(src)
#endif

#endif
