/* The CPU family: a few fat work-items, with explicit vectors. */
#include "plan/cpu/tiling.h"
#include "plan/nest.h"
#include "plan/stencil.h"

static const struct strategy *const strategies[] = {&cx_widened, &cx_points, &cx_tiles, &cx_bands,
                                                    &cx_chains,  &cx_rows,   NULL};

/* CPU drivers finish compiling at a kernel's first launch. */
static void add_idle_launch(struct plan *plan, enum kernel kernel, int combine, clx_dtype dst,
                            clx_dtype src) {
  plan->launches[plan->count++] = (struct launch){
      .program = cx_program_key(kernel, combine, dst, src),
      .groups = 1,
      .work_group = 1,
      .local_bytes = LOCAL_VECTOR_BYTES,
      .work.walk = {.items = 1, .across_end = 1, .down_end = 1, .tile_parts = 1, .index_parts = 1}};
}

static void warm_up(struct plan *plan, int combine, clx_dtype dst, clx_dtype src) {
  if (cx_keeps_sums(combine, dst)) {
    add_idle_launch(plan, KERNEL_LIST, COMBINE_ASSIGN, CLX_U64, CLX_U64);
    add_idle_launch(plan, KERNEL_CHAINS, combine, dst, src);
    if (!cx_is_real_float(dst))
      return;
    if (cx_is_half(dst)) {
      add_idle_launch(plan, KERNEL_ROWS, COMBINE_ASSIGN, CLX_F32, dst);
      add_idle_launch(plan, KERNEL_ROWS, COMBINE_ASSIGN, dst, CLX_F32);
      dst = CLX_F32;
    }
  }
  if (combine == COMBINE_MEAN) {
    cx_add_idle_nest(plan, cx_program_key(KERNEL_MEANS, combine, dst, dst));
    warm_up(plan, COMBINE_FILL, CLX_I32, CLX_I32);
    warm_up(plan, COMBINE_ADD, CLX_I32, CLX_I32);
    if (dst == CLX_F64)
      warm_up(plan, COMBINE_FILL, dst, dst);
    combine = COMBINE_ADD;
  }
  add_idle_launch(plan, KERNEL_ROWS, combine, dst, src);
  if (cx_has_lanes(combine, dst, src))
    add_idle_launch(plan, KERNEL_BANDS, combine, dst, src);
  if (combine != COMBINE_FILL)
    add_idle_launch(plan, KERNEL_TILES, combine, dst, src);
  if (combine != COMBINE_ASSIGN || dst == src)
    cx_add_idle_nest(plan, cx_program_key(KERNEL_CPU_POINTS, combine, dst, src));
}

/* Long enough that taking a part does not show, and short enough for a search to stop soon. */
enum { TURN_BYTES = 512 << 10 };

static struct shares share(const struct plan *plan, struct launch *launch, struct sharing sharing) {
  const int64_t wanted = cx_parts_for(sharing.bytes, plan->limits);
  const bool takes_turns = sharing.is_in_turn && wanted > 1;
  const struct shares shares =
      cx_cut_parts(sharing, takes_turns ? cx_max(sharing.bytes / TURN_BYTES, wanted) : wanted,
                   plan->limits->compute_units);
  launch->program.is_wide = launch->program.is_deep = true;
  launch->groups = (size_t)shares.groups;
  launch->work_group = 1;
  launch->local_bytes = LOCAL_VECTOR_BYTES;
  launch->needs_number = shares.groups > 1;
  return shares;
}

const struct family cx_cpu_family = {
    .name = "cpu",
    .id = CLX_FAMILY_CPU,
    .strategies = strategies,
    .warm_up = warm_up,
    .plan_whole = cx_try_widened,
    .points = KERNEL_CPU_POINTS,
    .flatten = KERNEL_CPU_FLATTEN,
    .count = KERNEL_CPU_COUNT,
    .place = KERNEL_CPU_PLACE,
    .search = KERNEL_CPU_SEARCH,
    .bags = KERNEL_CPU_BAGS,
    .stencil = KERNEL_CPU_STENCIL,
    .run_bytes = 512,
    .share = share,
    .tile_stencil = cx_tile_cpu_stencil,
};
