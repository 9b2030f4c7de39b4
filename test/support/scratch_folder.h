/* A new folder for each test, and the log of the runtimes that use it. */
#ifndef CLINDEX_SCRATCH_FOLDER_H
#define CLINDEX_SCRATCH_FOLDER_H

#include "device.h"

int make_folder(void **state);
int remove_folder(void **state);
#define FOLDER_TEST(function) cmocka_unit_test_setup_teardown(function, make_folder, remove_folder)

/* The options, with that folder and that log, which is emptied. */
clx_options in_folder(clx_options options);
const char *logged(void);

/* The caller frees it. It ends with a zero byte, which `bytes` leaves out. */
char *read_whole(const char *path, size_t *bytes);
void write_whole(const char *path, const void *content, size_t bytes);

#endif
