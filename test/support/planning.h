/* Planning a call without a device, and checking that its launches are legal. */
#ifndef CLINDEX_PLANNING_H
#define CLINDEX_PLANNING_H

#include "draw.h"
#include "plan/family.h"

/* The planner only compares buffers. */
cl_mem made_up_buffer(int number);

clx_status plan_call(struct plan *plan, const struct limits *limits, const struct plan_options *options,
                     struct call call);

/* Every launch keeps to the limits, and the main one covers the elements that the call names. */
void check_plan(const struct plan *plan, const struct call *call);

#endif
