#include "plan/classes.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Other operations count as the one of these that moves like them. */
static const char *const operations[CLASS_OPERATIONS] = {
    "copy", "fill", "index_select", "index_copy", "index_add", "index_fill", "convert"};
enum { COPY, FILL, INDEX_SELECT, INDEX_COPY, INDEX_ADD, INDEX_FILL, CONVERT };

enum shape { LONG_ROWS, SHORT_ROWS, TRANSPOSED, INDEX_FAST, INDEX_FAST_IN_DST, INDEX_FAST_IN_SRC };
static const char *const shapes[CLASS_SHAPES] = {"long-rows",  "short-rows",        "transposed",
                                                 "index-fast", "index-fast-in-dst", "index-fast-in-src"};

static const char *const bands[CLASS_BANDS] = {"small", "mid", "large"};
enum { LONG_ROW_BYTES = 256, MID_BYTES = 256 << 10, LARGE_BYTES = 16 << 20 };

int64_t cx_common_row(const struct job *job) {
  const struct layout *layout = &job->layout;
  int64_t row = 1;
  for (int axis = 0; axis < layout->rank && axis != layout->positions; axis++) {
    if (job->by_src[axis] != axis && layout->axes[axis].src != 0)
      break;
    row = cx_times(row, layout->axes[axis].extent);
  }
  return row;
}

static enum shape shape_of(const struct job *job) {
  const struct layout *layout = &job->layout;
  const int fastest_in_src = job->move->combine == COMBINE_FILL || layout->rank == 0 ? 0 : job->by_src[0];
  if (layout->positions == 0)
    return fastest_in_src == 0 ? INDEX_FAST : INDEX_FAST_IN_DST;
  if (fastest_in_src != 0)
    return layout->positions == fastest_in_src ? INDEX_FAST_IN_SRC : TRANSPOSED;
  return cx_common_row(job) >= LONG_ROW_BYTES / job->size ? LONG_ROWS : SHORT_ROWS;
}

static int operation_of(const struct move *move) {
  if (move->combine == COMBINE_FILL)
    return move->indexing == INDEXES_NOTHING ? FILL : INDEX_FILL;
  if (move->indexing == INDEXES_NOTHING)
    return move->dst.dtype == move->src.dtype ? COPY : CONVERT;
  return move->indexing == INDEXES_SRC ? INDEX_SELECT : cx_reduces(move->combine) ? INDEX_ADD : INDEX_COPY;
}

int cx_class_of(const struct job *job) {
  const struct move *move = job->move;
  const int operation = operation_of(move);
  const int64_t moved = cx_times(job->bytes, cx_reduces(move->combine)       ? 3
                                             : move->combine == COMBINE_FILL ? 1
                                                                             : 2);
  const int band = (moved >= MID_BYTES) + (moved >= LARGE_BYTES);
  return ((operation * CLASS_SHAPES + (int)shape_of(job)) * CLASS_BANDS + band) * CLASS_SIZES +
         ffs((int)job->size) - 1;
}

void cx_class_name(char name[CLX_CLASS_BYTES], int number) {
  const int kind = number / CLASS_SIZES / CLASS_BANDS;
  snprintf(name, CLX_CLASS_BYTES, "%s/%s/%s/%d", operations[kind / CLASS_SHAPES], shapes[kind % CLASS_SHAPES],
           bands[number / CLASS_SIZES % CLASS_BANDS], 1 << number % CLASS_SIZES);
}

/* Moves `text` past a word and its slash, and returns the word's number or -1. */
static int take_word(const char **text, const char *const *words, int count) {
  const size_t length = strcspn(*text, "/");
  while (--count >= 0 && (strlen(words[count]) != length || strncasecmp(*text, words[count], length) != 0)) {
  }
  *text += length + ((*text)[length] != '\0');
  return count;
}

int cx_find_class(const char *name) {
  static const char *const sizes[CLASS_SIZES] = {"1", "2", "4", "8", "16"};
  const int operation = take_word(&name, operations, CLASS_OPERATIONS);
  const int shape = take_word(&name, shapes, CLASS_SHAPES);
  const int band = take_word(&name, bands, CLASS_BANDS);
  const int size = take_word(&name, sizes, CLASS_SIZES);
  if (operation < 0 || shape < 0 || band < 0 || size < 0 || *name)
    return -1;
  return ((operation * CLASS_SHAPES + shape) * CLASS_BANDS + band) * CLASS_SIZES + size;
}
