/* The operations' names. */
#ifndef CLINDEX_OPERATION_H
#define CLINDEX_OPERATION_H

#include <clindex.h>

/* Such as "clx_index_add"; NULL for what is not one operation. */
const char *cx_function_name(unsigned operation);

#endif
