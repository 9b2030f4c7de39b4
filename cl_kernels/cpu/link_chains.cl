/* The first step of the "chains" strategy: one work-item reads the index backwards, and links the positions
 * that name the same slice. Its dst is the scratch memory. */
#include "cpu/chain.h"
#include "cpu/chunk.cl"

enum { SLOTS_AHEAD = 16 };

INLINE long home_slot(long dst, int bits) {
  return (long)(scramble(dst) >> (64 - bits));
}

KERNEL void link_chains(KERNEL_ARGUMENTS) {
  const struct walk_axis positions = walk.axes[walk.positions];
  if (walk.positions == 0)
    return;
  const struct chain_memory at = chain_memory(walk.scratch, positions.extent, walk.index.bound);
  global long *scratch = (global long *)dst;
  global struct chain *chains = (global struct chain *)(scratch + at.chains);
  global struct link *links = (global struct link *)(scratch + at.links);
  global struct chain *slots = (global struct chain *)(scratch + at.slots);
  const long slot_mask = (1L << at.slot_bits) - 1;
  for (long slot = 0; slot <= slot_mask; slot++)
    slots[slot].first = -1;

  /* At first, `chains` holds the numbers of their slots. */
  struct chunk chunk = empty_chunk(&walk, (local long *)memory);
  long chain_count = 0;
  for (long number = divide_up(positions.extent, positions.step.block) - 1; number >= 0; number--) {
    read_chunk(&walk, index, board, number, 0, &chunk);
    for (int k = chunk.count - 1; k >= 0; k--) {
      const struct chain chain = {chunk.indexed[k], number * positions.step.block + k};
      long slot = home_slot(chain.dst, at.slot_bits);
      PREFETCH_NEAR(slots + home_slot(chunk.indexed[max(k - SLOTS_AHEAD, 0)], at.slot_bits));
      while (slots[slot].first >= 0 && slots[slot].dst != chain.dst)
        slot = (slot + 1) & slot_mask;
      const struct link link = {chunk.linear[k], slots[slot].first};
      if (link.next < 0)
        chains[chain_count++].first = slot;
      links[chain.first] = link;
      slots[slot] = chain;
    }
  }
  /* Turned round, those of an index in order are in order too. */
  for (long low = 0, high = chain_count - 1; low <= high; low++, high--) {
    const struct chain last = slots[chains[low].first];
    chains[low] = slots[chains[high].first];
    chains[high] = last;
  }
  scratch[at.count] = chain_count;
}
