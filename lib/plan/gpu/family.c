/* The GPU family: many thin work-items, of which neighbours touch neighbouring memory. */
#include "plan/gpu/gpu.h"

static const struct strategy *const strategies[] = {&cx_picks, &cx_staged, &cx_direct, NULL};

static void add_build(struct plan *plan, struct program_key key, enum kernel kernel) {
  key.kernel = kernel;
  plan->launches[plan->count++] = (struct launch){.program = key};
}

/* Programs with 64-bit offsets are left out: they would double the time, for views that few callers have. */
static void warm_up(struct plan *plan, int combine, clx_dtype dst, clx_dtype src) {
  const int64_t size = cx_max(cx_dtype(dst)->size, cx_dtype(src)->size);
  struct program_key words[] = {cx_word_program(combine, dst, src, size),
                                cx_word_program(combine, dst, src, 4),
                                cx_word_program(combine, dst, src, PACK_BYTES)};
  words[0].packs = false;
  for (size_t at = 0; at < sizeof words / sizeof *words; at++) {
    add_build(plan, words[at], KERNEL_DIRECT);
    if (combine != COMBINE_FILL)
      add_build(plan, words[at], KERNEL_STAGED);
  }
  if (dst != src)
    return;
  const struct program_key sort = cx_program_key(KERNEL_RANK, COMBINE_ASSIGN, CLX_U32, CLX_U32);
  add_build(plan, sort, KERNEL_RANK);
  add_build(plan, sort, KERNEL_COUNT_DIGITS);
  add_build(plan, sort, KERNEL_PLACE_DIGITS);
}

const struct family cx_gpu_family = {"gpu", CLX_FAMILY_GPU, strategies, warm_up};
