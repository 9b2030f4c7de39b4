/* Deferred errors: the host's side of the log of bad indices. */
#ifndef CLINDEX_FAULTS_H
#define CLINDEX_FAULTS_H

#include "runtime/runtime.h"

clx_status cx_open_faults(clx_runtime *rt);
void cx_close_faults(clx_runtime *rt);

/* Lets a launch log a fault. The caller holds the runtime's lock. */
clx_status cx_number_call(clx_runtime *rt, struct launch *launch);

/* As clx_sync. */
clx_status cx_drain(clx_runtime *rt);

#endif
