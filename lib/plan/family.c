#include "plan/family.h"

#include <strings.h>

static const struct family *const families[] = {&cx_cpu_family, &cx_gpu_family, NULL};

const struct family *cx_find_family(const char *name) {
  const struct family *const *family = families;
  while (*family && strcasecmp((*family)->name, name) != 0)
    family++;
  return *family;
}

static const struct strategy *strategy_at(int number) {
  for (const struct family *const *family = families; *family; family++)
    for (const struct strategy *const *strategy = (*family)->strategies; *strategy; strategy++)
      if (number >= 0 && number-- == 0)
        return *strategy;
  return NULL;
}

const char *clx_strategy_name(int number) {
  return strategy_at(number) ? strategy_at(number)->name : NULL;
}

clx_family clx_strategy_family(int number) {
  return strategy_at(number) ? strategy_at(number)->family->id : CLX_FAMILY_DEFAULT;
}

const struct strategy *cx_find_strategy(const char *name) {
  int number = 0;
  while (strategy_at(number) && strcasecmp(strategy_at(number)->name, name) != 0)
    number++;
  return strategy_at(number);
}

clx_status cx_check_geometry(struct geometry geometry, const struct family *family,
                             const struct limits *limits) {
  if (limits->cuts_loops && family == &cx_cpu_family)
    return FAIL(CLX_ERROR_UNSUPPORTED, "the driver cuts long loops short, so it cannot run the cpu family");
  if (geometry.strategy && geometry.strategy->family != family)
    return REFUSE("the strategy %s is of the %s family, but the family is %s", geometry.strategy->name,
                  geometry.strategy->family->name, family->name);
  if (geometry.work_group < 0 || geometry.work_group > limits->work_group)
    return REFUSE("the work-group size is %d, but the device allows 1 to %d", geometry.work_group,
                  limits->work_group);
  if (geometry.work_group > 1 && family == &cx_cpu_family)
    return REFUSE("the work-group size is %d, but in the cpu family it is always 1; choose the gpu family",
                  geometry.work_group);
  if (geometry.tile_scale < -CLX_MAX_TILE_SCALE || geometry.tile_scale > CLX_MAX_TILE_SCALE)
    return REFUSE("the tile scale is %d, but must be from %d to %d", geometry.tile_scale, -CLX_MAX_TILE_SCALE,
                  CLX_MAX_TILE_SCALE);
  return CLX_OK;
}
