#include <stdlib.h>
#include <string.h>
__attribute__((weak, visibility("default"))) const char *cx_knobs = "";
#define K(name, value) __extension__({ static int64_t v; static const char *seen; if (seen != cx_knobs) { seen = cx_knobs; const char *e = strstr(seen, " " #name "="); v = e ? atoll(e + sizeof #name + 1) : (value); } v; })
