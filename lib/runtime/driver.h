/* Turns OpenCL's error codes into ours. */
#ifndef CLINDEX_DRIVER_H
#define CLINDEX_DRIVER_H

#include "tensor/error.h"

clx_status cx_driver_failure(cl_int code, const char *function);

static inline clx_status cx_driver(cl_int code, const char *function) {
  return code == CL_SUCCESS ? CLX_OK : cx_driver_failure(code, function);
}

#define CL(function, ...) cx_driver(function(__VA_ARGS__), #function)

#define OUT_OF_MEMORY() FAIL(CLX_ERROR_MEMORY, "the host is out of memory")

#endif
