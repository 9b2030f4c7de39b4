/* Checks an operation's arguments, and describes it as a move with no value yet. */
#ifndef CLINDEX_DESCRIBE_H
#define CLINDEX_DESCRIBE_H

#include "tensor/move.h"

/* CLX_OP_COPY or CLX_OP_FILL. */
clx_status cx_describe_copy(struct move *move, clx_operation operation, const clx_tensor *dst,
                            const clx_tensor *src);

/* Any of the others. */
clx_status cx_describe_indexed(struct move *move, clx_operation operation, const clx_tensor *dst,
                               const clx_tensor *src, int dim, const clx_tensor *index);

#endif
