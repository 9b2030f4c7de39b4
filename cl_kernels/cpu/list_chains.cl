/* The first step of the "chains" strategy: one work-item sorts the positions by slice, by counting them and
 * then placing them. Its dst is the scratch memory. */
#include "cpu/chain.h"
#include "cpu/chunk.cl"

enum { SLOTS_AHEAD = 16 };

/* An empty slot has an end of -1. */
struct slots {
  global struct chain *all;
  int bits;
};

INLINE long home_of(struct slots slots, long dst) {
  return (long)(scramble(dst ^ dst >> 7) >> (64 - slots.bits));
}

/* The slot that has the k-th slice of a chunk, or is free for it. */
INLINE long find_slot(struct slots slots, const struct chunk *chunk, int k) {
  long slot = home_of(slots, chunk->indexed[k]);
  PREFETCH_NEAR(slots.all +
                home_of(slots, chunk->indexed[k + SLOTS_AHEAD < chunk->count ? k + SLOTS_AHEAD : k]));
  while (slots.all[slot].dst != chunk->indexed[k] && slots.all[slot].end >= 0)
    slot = (slot + 1) & ((1L << slots.bits) - 1);
  return slot;
}

KERNEL void list_chains(KERNEL_ARGUMENTS) {
  const struct walk_axis positions = walk.axes[walk.positions];
  if (walk.positions == 0)
    return;
  const struct chain_memory at = chain_memory(walk.scratch, positions.extent, walk.index.bound);
  global long *scratch = (global long *)dst;
  global struct chain *chains = (global struct chain *)(scratch + at.chains);
  const struct slots slots = {(global struct chain *)(scratch + at.slots), at.slot_bits};
  const struct chain empty = {0, -1};
  for (long slot = 0; slot < 1L << slots.bits; slot++)
    slots.all[slot] = empty;

  /* At first, a slot counts its terms from 0, and a chain holds the number of its slot. */
  struct chunk chunk = empty_chunk(&walk, (local long *)memory);
  const long chunks = divide_up(positions.extent, positions.step.block);
  long chain_count = 0;
  for (long number = 0; number < chunks; number++) {
    read_chunk(&walk, index, board, number, 0, &chunk);
    for (int k = 0; k < chunk.count; k++) {
      const long slot = find_slot(slots, &chunk, k);
      slots.all[slot].dst = chunk.indexed[k];
      if (++slots.all[slot].end == 0)
        chains[chain_count++].end = slot;
    }
  }
  for (long number = 0, first = 0; number < chain_count; number++) {
    global struct chain *slot = slots.all + chains[number].end;
    const struct chain chain = {slot->dst, first + slot->end + 1};
    chains[number] = chain;
    slot->end = first;
    first = chain.end;
  }
  for (long number = 0; number < chunks; number++) {
    read_chunk(&walk, index, board, number, 0, &chunk);
    for (int k = 0; k < chunk.count; k++)
      chunk.indexed[k] = slots.all[find_slot(slots, &chunk, k)].end++;
    for (int k = 0; k < chunk.count; k++)
      scratch[at.terms + chunk.indexed[k]] = chunk.linear[k];
  }
  scratch[at.count] = chain_count;
}
