#include <stdlib.h>
#define K(name, value) __extension__({ static int64_t v = -1; if (v < 0) { const char *e = getenv("K_" #name); v = e ? atoll(e) : (value); } v; })
