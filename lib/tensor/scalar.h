/* Host scalars, as the bits of an element. */
#ifndef CLINDEX_SCALAR_H
#define CLINDEX_SCALAR_H

#include "common/number.h"
#include "tensor/error.h"

/* `name` is the argument's, for the message. */
clx_status cx_scalar_bits(struct wide *bits, clx_scalar scalar, clx_dtype dtype, const char *name);

/* Refuses what is no scalar, and an imaginary part for a dtype that has none. */
clx_status cx_check_scalar(clx_scalar scalar, clx_dtype dtype, const char *name);

/* Of a checked scalar: its real or imaginary part, and its real part truncated and saturated. */
struct number cx_scalar_part(clx_scalar scalar, int part);
struct wide cx_scalar_whole(clx_scalar scalar);

#endif
