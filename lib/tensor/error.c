#include "tensor/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local const char *current_function = "clindex";
static _Thread_local char message[MESSAGE_BYTES];

void cx_enter(const char *function) {
  current_function = function;
}

void cx_set_message(const char *format, ...) {
  int used = snprintf(message, sizeof message, "%s: ", current_function);
  va_list values;
  va_start(values, format);
  vsnprintf(message + used, sizeof message - (size_t)used, format, values);
  va_end(values);
}

const char *clx_error_message(void) {
  return message;
}

const char *cx_reason(void) {
  return message + strlen(current_function) + strlen(": ");
}

void cx_save_message(char copy[MESSAGE_BYTES]) {
  memcpy(copy, message, sizeof message);
}

void cx_restore_message(const char copy[MESSAGE_BYTES]) {
  memcpy(message, copy, sizeof message);
}
