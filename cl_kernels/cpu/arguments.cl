/* The arguments that every kernel of the CPU family takes, in the order in which the runtime sets them. Each
 * one adds to the cost of a launch, so the walk is a single struct. */
#ifndef CLINDEX_ARGUMENTS_CL
#define CLINDEX_ARGUMENTS_CL

#include "common/types.cl"
#include "cpu/walk_memory.h"

/* The kernels make their own vectors. A compiler that made more, across work-items, would take long. */
#define KERNEL kernel __attribute__((reqd_work_group_size(1, 1, 1), vec_type_hint(float16)))

#define KERNEL_ARGUMENTS                                                                                     \
  global dst_t *dst, global const src_t *src, global const uchar *index, global struct board *board,         \
      local long16 *memory, const struct walk walk

#endif
