/* Offsets, and the way from a number to its coordinates without dividing. */
#ifndef CLINDEX_OFFSETS_CL
#define CLINDEX_OFFSETS_CL

#include "common/types.cl"

/* Offsets wrap around, which is how a negative stride works. Without WIDE, counts are below 2^31. */
#ifdef WIDE
typedef ulong offset_t;
typedef ulong2 pair_t;
#else
typedef uint offset_t;
typedef uint2 pair_t;
#endif
#define NOWHERE (~(offset_t)0)

/* Some compilers for GPUs copy a kernel's whole struct to each work-item's memory unless every place that is
 * read in it is a constant, and one crashes. So all functions are inline, and loops over axes are unrolled.
 * Only a DEEP program has room for every axis. */
#ifdef DEEP
enum { IS_DEEP = true };
#else
enum { IS_DEEP = false };
#endif
#ifdef LOOPS_OVER_AXES
#define FOR_EACH_AXIS(at, rank, most) _Pragma("unroll 1") for (int at = 0; at < (rank); at++)
#else
#define FOR_EACH_AXIS(at, rank, most) _Pragma("unroll") for (int at = 0; at < (most); at++) if (at < (rank))
#endif

#define FOR_MY_SHARE(at, count) for (uint at = get_local_id(0); at < (count); at += get_local_size(0))

/* Granlund and Montgomery's division, for numbers below 2^31. */
INLINE uint divide(uint number, uint divisor, uint reciprocal) {
  return (mul_hi(number, reciprocal) + number) >> (32 - clz(divisor - 1));
}

/* Returns the coordinate along an axis, and leaves in `number` those of the slower axes. */
INLINE offset_t take_coordinate(offset_t *number, long extent, uint reciprocal, bool is_slowest) {
  const offset_t whole = *number;
  const offset_t count = (offset_t)extent;
  if (is_slowest)
    return whole;
  const bool is_small = sizeof(offset_t) == sizeof(uint) || (whole | count) >> 31 == 0;
  *number = is_small ? divide((uint)whole, (uint)count, reciprocal) : whole / count;
  return whole - *number * count;
}

/* The first of a part's pieces, and their end. */
INLINE pair_t range_of(long span, long count, uint part) {
  const ulong first = (ulong)span * part;
  return (pair_t)((offset_t)first, (offset_t)min(first + (ulong)span, (ulong)count));
}

#endif
