/* The host's side of the board: numbering launches, and collecting deferred errors. */
#ifndef CLINDEX_RUNTIME_BOARD_H
#define CLINDEX_RUNTIME_BOARD_H

#include "runtime/runtime.h"

clx_status cx_open_board(clx_runtime *rt);
void cx_close_board(clx_runtime *rt);

/* Readies a launch for the board. The caller holds the runtime's lock. */
clx_status cx_number_launch(clx_runtime *rt, struct launch *launch);

/* As clx_sync. */
clx_status cx_drain(clx_runtime *rt);

#endif
