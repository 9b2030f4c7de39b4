#include "runtime/driver.h"

#define NAMED(code, status)                                                                                  \
  { #code, code, status }

static const struct {
  const char *name;
  cl_int code;
  clx_status status;
} codes[] = {
    NAMED(CL_OUT_OF_HOST_MEMORY, CLX_ERROR_MEMORY),
    NAMED(CL_OUT_OF_RESOURCES, CLX_ERROR_MEMORY),
    NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE, CLX_ERROR_MEMORY),
    NAMED(CL_INVALID_BUFFER_SIZE, CLX_ERROR_MEMORY),
    NAMED(CL_BUILD_PROGRAM_FAILURE, CLX_ERROR_BUILD),
    NAMED(CL_COMPILER_NOT_AVAILABLE, CLX_ERROR_BUILD),
    NAMED(CL_INVALID_COMMAND_QUEUE, CLX_ERROR_DEVICE),
    NAMED(CL_DEVICE_NOT_AVAILABLE, CLX_ERROR_DEVICE),
    NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, CLX_ERROR_DEVICE),
};

clx_status cx_driver_failure(cl_int code, const char *function) {
  for (size_t at = 0; at < sizeof codes / sizeof *codes; at++)
    if (codes[at].code == code)
      return FAIL(codes[at].status, "%s failed with %s", function, codes[at].name);
  return FAIL(CLX_ERROR_DEVICE, "%s failed with OpenCL error %d", function, code);
}
