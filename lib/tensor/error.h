/* The calling thread's error message. */
#ifndef CLINDEX_ERROR_H
#define CLINDEX_ERROR_H

#include <clindex.h>
#include <inttypes.h>

/* Names the public function that this thread is in. Messages begin with it. */
void cx_enter(const char *function);

__attribute__((format(printf, 1, 2))) void cx_set_message(const char *format, ...);

#define FAIL(status, ...) (cx_set_message(__VA_ARGS__), (status))
#define REFUSE(...) FAIL(CLX_ERROR_ARGUMENT, __VA_ARGS__)

#define TRY(call)                                                                                            \
  do {                                                                                                       \
    clx_status tried = (call);                                                                               \
    if (tried != CLX_OK)                                                                                     \
      return tried;                                                                                          \
  } while (0)

static inline clx_status cx_require(const void *pointer, const char *name) {
  return pointer ? CLX_OK : REFUSE("%s is NULL", name);
}

enum { MESSAGE_BYTES = 1024 };

/* For a failure that is only logged: its message without the function's name, and the way to undo it. */
const char *cx_reason(void);
void cx_save_message(char copy[MESSAGE_BYTES]);
void cx_restore_message(const char copy[MESSAGE_BYTES]);

#endif
