/* The arguments that every kernel with a walk takes, in the order in which the runtime sets them. Each
 * one adds to the cost of a launch, so the walk is a single struct. */
#ifndef CLINDEX_ARGUMENTS_CL
#define CLINDEX_ARGUMENTS_CL

#include "cpu/hints.cl"
#include "cpu/walk_memory.h"

#define KERNEL_ARGUMENTS                                                                                     \
  global dst_t *dst, global const src_t *src, global const uchar *index, global struct board *board,         \
      local long16 *memory, const struct walk walk

#endif
