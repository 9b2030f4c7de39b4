/* clx_copy between every pair of dtypes. Each pair is a program, so `test_convert PART PARTS` shares them
 * out. */
#include "device.h"
#include "runtime/runtime.h"

#include <stdlib.h>

enum { ALIGNED = 32 };

static long part = 0;
static long parts = 1;

static bool is_gpu(clx_runtime *rt) {
  return stats_of(rt).family == CLX_FAMILY_GPU;
}

static struct call line_copy(clx_dtype dst, clx_dtype src, int64_t count) {
  struct call call = {.operation = CLX_OP_COPY};
  assert_ok(clx_tensor_wrap(&call.dst, NULL, ALIGNED, dst, 1, &count, NULL));
  assert_ok(clx_tensor_wrap(&call.src, NULL, ALIGNED, src, 1, &count, NULL));
  return call;
}

/* With hardly any cache, a CPU writes the results around it. */
static void check_streamed(clx_runtime *rt, uint64_t *seed, struct call call) {
  const struct limits real = rt->limits;
  rt->limits.cache_bytes = rt->limits.shared_cache_bytes = 1024;
  call.dst.offset += random_below(seed, 64);
  check_call(rt, seed, call, APART);
  rt->limits = real;
}

static void check_pair(clx_runtime *rt, uint64_t *seed, clx_dtype dst, clx_dtype src) {
  for (int round = test_rounds(8); round > 0; round--) {
    check_call(rt, seed, line_copy(dst, src, round % 2 ? 20011 : 20000), APART);
    check_call(rt, seed, draw_call(seed, (struct recipe){CLX_OP_COPY, dst, src, 500, CLX_ASSIGN}),
               round % 4 ? APART : SRC_IN_DST);
  }
  check_streamed(rt, seed, line_copy(dst, src, 20011));
  for (int gaps = 1; gaps < 4; gaps++) {
    struct call gapped = line_copy(dst, src, 1031);
    gapped.dst.strides[0] = gaps & 1 ? 2 : 1;
    gapped.src.strides[0] = gaps & 2 ? 5 : 1;
    check_call(rt, seed, gapped, APART);
  }
  check_call(rt, seed, line_copy(dst, src, 1500007 / (int64_t)clx_dtype_size(dst)), APART);
}

static void every_pair_converts(void **state) {
  clx_runtime *rt = share_with(*state, (clx_options){.strategy = is_gpu(*state) ? "direct" : "rows"});
  uint64_t seed = test_seed();
  long pair = 0;
  for (clx_dtype src = CLX_BOOL; src <= CLX_C128; src++)
    for (clx_dtype dst = CLX_BOOL; dst <= CLX_C128; dst++) {
      if ((dtype_is_complex(src) && !dtype_is_complex(dst)) || pair++ % parts != part)
        continue;
      check_pair(rt, &seed, dst, src);
    }
  clx_runtime_destroy(rt);
}

static void transposes_convert(void **state) {
  static const clx_dtype pairs[][2] = {
      {CLX_F32, CLX_U8}, {CLX_F16, CLX_F32}, {CLX_C64, CLX_I128}, {CLX_BOOL, CLX_I64}};
  clx_runtime *rt = share_with(*state, (clx_options){.strategy = is_gpu(*state) ? "staged" : "tiles"});
  uint64_t seed = test_seed();
  for (long at = part % 2; at < COUNT_OF(pairs); at += parts == 2 ? 2 : 1)
    for (int round = test_rounds(100); round > 0; round--)
      check_call(
          rt, &seed,
          draw_call(&seed, (struct recipe){CLX_OP_COPY, pairs[at][0], pairs[at][1], 30000, CLX_ASSIGN}),
          APART);
  clx_runtime_destroy(rt);
}

int main(int argc, char **argv) {
  if (argc == 3) {
    part = strtol(argv[1], NULL, 10);
    parts = strtol(argv[2], NULL, 10);
  }
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_pair_converts),
                                     cmocka_unit_test(transposes_convert)};
  return cmocka_run_group_tests(tests, open_runtime, close_runtime);
}
