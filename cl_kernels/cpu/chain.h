/* A chain is the positions that name one slice, in order. Scratch memory holds their count, the chains, the
 * offset in src of each of their terms, chain after chain, and a hash table of chains. */
#ifndef CLINDEX_CHAIN_H
#define CLINDEX_CHAIN_H

#include "common/shared.h"

struct chain {
  i64 dst, end; /* its terms begin where those of the chain before it end */
};

struct chain_memory {
  i64 count, chains, terms, slots, end;
  int slot_bits;
};

static inline struct chain_memory chain_memory(i64 start, i64 positions, i64 bound) {
  i64 most = positions < bound ? positions : bound;
  struct chain_memory at;
  at.slot_bits = 64 - LEADING_ZEROS((u64)(most + most / 2) | 1);
  at.count = start;
  at.chains = at.count + 1;
  at.terms = at.chains + 2 * most;
  at.slots = at.terms + positions;
  at.end = at.slots + ((i64)2 << at.slot_bits);
  return at;
}

#endif
