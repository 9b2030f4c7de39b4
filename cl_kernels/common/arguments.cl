/* The arguments that every kernel takes, in the order in which the runtime sets them. */
#ifndef CLINDEX_ARGUMENTS_CL
#define CLINDEX_ARGUMENTS_CL

#include "common/types.cl"
#include "common/walk.h"

#define KERNEL_ARGUMENTS                                                                                     \
  global dst_t *dst, global const src_t *src, global uchar *index, global struct fault_log *faults,          \
      local long16 *memory, long16 walk0, long16 walk1, long16 walk2, long16 walk3, long16 walk4, long16 walk5

union packed_walk {
  long16 vectors[WALK_VECTORS];
  struct walk walk;
};

/* Declares `walk` and `value` from the arguments. */
#define UNPACK_ARGUMENTS                                                                                     \
  const union packed_walk packed = {{walk0, walk1, walk2, walk3, walk4, walk5}};                             \
  const struct walk *walk = &packed.walk;                                                                    \
  const struct wide value = {walk->value[0], walk->value[1]}

#endif
