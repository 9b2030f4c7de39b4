/* The first step of the "chains" strategy: one work-item reads the index in order, and links the positions
 * that name the same slice. Its dst is the scratch memory. */
#include "cpu/chain.h"
#include "cpu/chunk.cl"

KERNEL void link_chains(KERNEL_ARGUMENTS) {
  const struct walk_axis positions = walk.axes[walk.positions];
  if (walk.positions == 0)
    return;
  const struct chain_memory at = chain_memory(walk.scratch, positions.extent, walk.index.bound);
  global long *scratch = (global long *)dst;
  global struct chain *chains = (global struct chain *)(scratch + at.chains);
  global struct link *links = (global struct link *)(scratch + at.links);
  global long *slots = scratch + at.slots;
  const long slot_mask = at.end - at.slots - 1;
  for (long slot = 0; slot <= slot_mask; slot++)
    slots[slot] = -1;

  struct chunk chunk = empty_chunk(&walk, (local long *)memory);
  long chain_count = 0;
  long link_count = 0;
  for (long number = 0; number * positions.step.block < positions.extent; number++) {
    read_chunk(&walk, index, board, number, 0, &chunk);
    for (int k = 0; k < chunk.count; k++, link_count++) {
      const struct link link = {chunk.linear[k], -1};
      const struct chain chain = {chunk.indexed[k], link_count, link_count};
      long slot = (long)(scramble(chain.dst) >> (64 - at.slot_bits));
      while (slots[slot] >= 0 && chains[slots[slot]].dst != chain.dst)
        slot = (slot + 1) & slot_mask;
      links[link_count] = link;
      if (slots[slot] < 0) {
        slots[slot] = chain_count;
        chains[chain_count++] = chain;
      } else {
        links[chains[slots[slot]].last].next = link_count;
        chains[slots[slot]].last = link_count;
      }
    }
  }
  scratch[at.count] = chain_count;
}
