/* Classes of layout. The calls of one class share a tuned geometry. */
#ifndef CLINDEX_CLASSES_H
#define CLINDEX_CLASSES_H

#include "plan/strategy.h"

/* By operation, by how the fast axes lie, by bytes moved, and by the size of an element. */
enum { CLASS_OPERATIONS = 7, CLASS_SHAPES = 6, CLASS_BANDS = 3, CLASS_SIZES = 5 };
enum { CLASS_COUNT = CLASS_OPERATIONS * CLASS_SHAPES * CLASS_BANDS * CLASS_SIZES };

int cx_class_of(const struct job *job);

/* Such as "index_add/transposed/large/4". Tuning files hold these names. */
void cx_class_name(char name[CLX_CLASS_BYTES], int number);

/* -1 if there is no such class. */
int cx_find_class(const char *name);

/* The elements that lie along the axes that are fastest in both tensors, up to the index's positions. */
int64_t cx_common_row(const struct job *job);

#endif
