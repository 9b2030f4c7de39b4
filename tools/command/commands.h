/* The subcommands. Each returns the exit status. */
#ifndef CLINDEX_COMMANDS_H
#define CLINDEX_COMMANDS_H

#include "suite.h"

int run_devices(void);
int run_sweep(const struct sweep_options *options);

/* argv begins with "sweep". Returns false, having said why, if the words are wrong. */
bool parse_sweep_options(struct sweep_options *options, int argc, char **argv);

/* Its name, its platform and its driver's version. */
struct text device_text(cl_device_id device);

#endif
