/* Preloaded in place of the library's function, to see that a sweep notices a wrong result. */
#include <clindex.h>

clx_status clx_index_fill(clx_runtime *rt, const clx_tensor *dst, clx_scalar value, int dim,
                          const clx_tensor *index) {
  (void)dim;
  (void)index;
  return clx_fill(rt, dst, value);
}
