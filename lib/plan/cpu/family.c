/* The CPU family: a few fat work-items, with explicit vectors. */
#include "plan/cpu/tiling.h"

static const struct strategy *const strategies[] = {&cx_widened, &cx_tiles, &cx_bands,
                                                    &cx_chains,  &cx_rows,  NULL};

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
  if (combine == COMBINE_ADD && cx_is_half(dst)) {
    add_idle_launch(plan, KERNEL_LINK, COMBINE_ASSIGN, CLX_U64, CLX_U64);
    add_idle_launch(plan, KERNEL_CHAINS, combine, dst, src);
    add_idle_launch(plan, KERNEL_ROWS, COMBINE_ASSIGN, CLX_F32, dst);
    add_idle_launch(plan, KERNEL_ROWS, COMBINE_ASSIGN, dst, CLX_F32);
    dst = CLX_F32;
  }
  add_idle_launch(plan, KERNEL_ROWS, combine, dst, src);
  if (cx_has_lanes(combine, dst, src))
    add_idle_launch(plan, KERNEL_BANDS, combine, dst, src);
  if (combine != COMBINE_FILL)
    add_idle_launch(plan, KERNEL_TILES, combine, dst, src);
}

const struct family cx_cpu_family = {"cpu", CLX_FAMILY_CPU, strategies, warm_up};
