/* Reading an index of any dtype, telling good values from bad, and logging the bad. */
#ifndef CLINDEX_INDEX_CL
#define CLINDEX_INDEX_CL

#include "common/board.h"
#include "common/index_source.h"
#include "common/types.cl"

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

/* True for one of the work-items that ask in a launch. That one must log the lowest bad position. */
INLINE bool claim_fault(global struct board *board, struct ticket ticket) {
  return ticket.launch == 0 || atomic_xchg(&board->last_failed, ticket.launch) != ticket.launch;
}

INLINE void log_fault(global struct board *board, struct ticket ticket, const struct index_source *about,
                      long position, long stored) {
  const struct fault fault = {
      position, stored, about->bound, board->count + 1, about->operation, (uint)about->is_signed, 0};
  if (fault.number - ticket.collected <= FAULT_SLOTS)
    board->faults[fault.number % FAULT_SLOTS] = fault;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  board->count = fault.number;
}

#endif
