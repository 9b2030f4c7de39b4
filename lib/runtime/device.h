/* Finding a device, and asking what it can do. */
#ifndef CLINDEX_DEVICE_H
#define CLINDEX_DEVICE_H

#include "plan/plan.h"

/* `wanted` is as clx_options.device, trimmed; the empty string picks the default. */
clx_status cx_pick_device(cl_device_id *device, const char *wanted);

clx_status cx_device_limits(struct limits *limits, cl_device_id device);

bool cx_device_is(cl_device_id device, cl_device_type type);

#endif
