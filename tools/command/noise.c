#include "noise.h"

#include "element.h"
#include "random.h"

#include <string.h>

/* Drawing is slow beside copying, so the noise repeats. No stride or extent is likely to be a multiple of
 * this prime. */
enum { PERIOD = 1000003 };

void make_noise(void *memory, int64_t count, clx_dtype dtype, uint64_t seed) {
  const size_t size = clx_dtype_size(dtype);
  char *element = memory;
  for (int64_t at = 0; at < count && at < PERIOD; at++, element += size) {
    const uint64_t bits[] = {random_bits(&seed) & (dtype == CLX_BOOL ? 1 : UINT64_MAX), seed};
    const float parts[] = {(float)(int32_t)bits[0] * 0x1p-31F, (float)(int32_t)(bits[0] >> 32) * 0x1p-31F};
    if (dtype_is_float(dtype))
      element_convert(element, dtype, parts, dtype_is_complex(dtype) ? CLX_C64 : CLX_F32);
    else
      element_copy(element, bits, dtype);
  }
  for (int64_t left = count - PERIOD; left > 0; left -= PERIOD, element += PERIOD * size)
    memcpy(element, memory, (size_t)(left < PERIOD ? left : PERIOD) * size);
}
