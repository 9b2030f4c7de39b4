/* Host scalars, as the bits of an element. */
#ifndef CLINDEX_SCALAR_H
#define CLINDEX_SCALAR_H

#include "common/number.h"
#include "tensor/error.h"

/* `name` is the argument's, for the message. */
clx_status cx_scalar_bits(struct wide *bits, clx_scalar scalar, clx_dtype dtype, const char *name);

#endif
