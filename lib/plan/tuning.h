/* The text of a tuning file (docs/tuning.md). */
#ifndef CLINDEX_TUNING_H
#define CLINDEX_TUNING_H

#include "plan/classes.h"

#include <stdio.h>

enum { TUNING_VERSION = 1 };

/* Whose it is, and a geometry for each class of layout. */
struct tuning {
  const char *device, *driver;
  const struct family *family;
  const struct limits *limits;
  struct geometry *classes;
};

/* Fills in the classes, and on failure only some, with the line that it reached. A file of a later version is
 * CLX_ERROR_UNSUPPORTED. */
clx_status cx_read_tuning(const struct tuning *tuning, FILE *file, int *line);

/* `tuning` is a struct tuning. */
void cx_write_tuning(FILE *file, const void *tuning);

/* Checks an entry, and gives its class that geometry. */
clx_status cx_set_tuned(const struct tuning *tuning, const clx_tuned *entry);

#endif
