/* Reading an index of any dtype, and telling good values from bad. */
#ifndef CLINDEX_INDEX_CL
#define CLINDEX_INDEX_CL

#include "common/faults.cl"
#include "common/index_source.h"

/* Runs `statement` with `stored` pointing to the index as its own type. A u64 is read as a long. */
#define AS_INDEX_TYPE(type, statement)                                                                       \
  {                                                                                                          \
    global const type *stored = (global const type *)index;                                                  \
    statement;                                                                                               \
  }                                                                                                          \
  break
#define WITH_INDEX_TYPE(about, statement)                                                                    \
  switch ((about)->is_signed ? -(about)->size : (about)->size) {                                             \
  case 1:                                                                                                    \
    AS_INDEX_TYPE(uchar, statement);                                                                         \
  case -1:                                                                                                   \
    AS_INDEX_TYPE(char, statement);                                                                          \
  case 2:                                                                                                    \
    AS_INDEX_TYPE(ushort, statement);                                                                        \
  case -2:                                                                                                   \
    AS_INDEX_TYPE(short, statement);                                                                         \
  case 4:                                                                                                    \
    AS_INDEX_TYPE(uint, statement);                                                                          \
  case -4:                                                                                                   \
    AS_INDEX_TYPE(int, statement);                                                                           \
  default:                                                                                                   \
    AS_INDEX_TYPE(long, statement);                                                                          \
  }

INLINE long stored_at(const struct index_source *about, global const uchar *index, ulong offset) {
  long value = 0;
  WITH_INDEX_TYPE(about, value = (long)stored[offset]);
  return value;
}

INLINE long slice_of(const struct index_source *about, long stored) {
  return stored + (stored < 0 && about->is_signed ? about->bound : 0);
}

INLINE bool is_padding(const struct index_source *about, long stored) {
  return (about->has_padding != 0) & (stored == about->padding);
}

INLINE bool names_a_slice(const struct index_source *about, long stored) {
  return (ulong)slice_of(about, stored) < (ulong)about->bound && !is_padding(about, stored);
}

INLINE bool is_bad(const struct index_source *about, long stored) {
  return !names_a_slice(about, stored) && !is_padding(about, stored);
}

INLINE struct fault index_fault(const struct index_source *about, long position, long stored) {
  const struct fault fault = {position * about->position_step, stored,     about->bound, 0, about->operation,
                              (uint)about->is_signed,          FAULT_INDEX};
  return fault;
}

#endif
