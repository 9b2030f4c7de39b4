/* Every operation and strategy against the reference, on random views. */
#include "device.h"
#include "runtime/runtime.h"

#include <string.h>

static const clx_operation operations[] = {CLX_OP_COPY,       CLX_OP_FILL,      CLX_OP_INDEX_SELECT,
                                           CLX_OP_INDEX_COPY, CLX_OP_INDEX_ADD, CLX_OP_INDEX_FILL};

/* Pretends to have other cores, caches and local memory, so that small tensors take the paths of large ones.
 */
static void draw_limits(uint64_t *seed, clx_runtime *rt, struct limits real) {
  rt->limits = real;
  if (random_below(seed, 4) == 0)
    return;
  rt->limits.compute_units = 1 + (int)random_below(seed, 5);
  rt->limits.cache_bytes = INT64_C(64) << random_below(seed, 12);
  rt->limits.shared_cache_bytes = rt->limits.cache_bytes << random_below(seed, 6);
  rt->limits.local_bytes = cx_min(real.local_bytes, INT64_C(3072) << random_below(seed, 10));
}

static struct recipe draw_recipe(uint64_t *seed) {
  const clx_dtype dtype =
      random_below(seed, 4) ? (clx_dtype)(CLX_BOOL + random_below(seed, CLX_C128)) : CLX_F32;
  return (struct recipe){operations[random_below(seed, COUNT_OF(operations))], dtype, dtype,
                         INT64_C(30) << random_below(seed, 11)};
}

/* Returns how many calls went by the strategy that the options force. */
static int run_rounds(clx_runtime *parent, clx_options options, int rounds, bool aliases) {
  clx_runtime *rt = share_with(parent, options);
  const struct limits real = rt->limits;
  uint64_t seed = test_seed() + (options.strategy ? (uint64_t)*options.strategy << 32 : 0);
  int forced = 0;
  for (int round = test_rounds(rounds); round > 0; round--) {
    const struct recipe recipe = draw_recipe(&seed);
    if (!real.has_f64 && recipe.operation == CLX_OP_INDEX_ADD &&
        (recipe.dst == CLX_F64 || recipe.dst == CLX_C128))
      continue;
    struct call call = draw_call(&seed, recipe);
    call.has_padding = options.has_padding;
    call.padding = options.padding;
    draw_limits(&seed, rt, real);
    check_call(rt, &seed, call, aliases ? 1 + (unsigned)random_below(&seed, 3) : APART);
    forced += options.strategy && strcmp(stats_of(rt).strategy, options.strategy) == 0;
  }
  clx_runtime_destroy(rt);
  return forced;
}

static void the_planners_choice_is_right(void **state) {
  run_rounds(*state, (clx_options){0}, 4000, false);
}

static void each_forced_strategy_is_right(void **state) {
  for (int number = 0; clx_strategy_name(number); number++)
    assert_true(run_rounds(*state, (clx_options){.strategy = clx_strategy_name(number)}, 2500, false) >= 10);
}

static void overlapping_inputs_are_read_first(void **state) {
  run_rounds(*state, (clx_options){0}, 2000, true);
}

static void padding_is_skipped(void **state) {
  run_rounds(*state, (clx_options){.has_padding = true, .padding = -1}, 600, false);
  run_rounds(*state, (clx_options){.has_padding = true, .padding = 1}, 600, false);
}

static void halves_are_summed_in_f32(void **state) {
  static const char *const strategies[] = {"chains", "widened"};
  uint64_t seed = test_seed();
  for (int at = 0; at < COUNT_OF(strategies); at++) {
    clx_runtime *rt = share_with(*state, (clx_options){.strategy = strategies[at]});
    const struct limits real = rt->limits;
    for (int round = test_rounds(400); round > 0; round--) {
      draw_limits(&seed, rt, real);
      check_call(
          rt, &seed,
          draw_call(&seed, (struct recipe){CLX_OP_INDEX_ADD, round % 2 ? CLX_F16 : CLX_BF16, 0, 20000}),
          APART);
    }
    clx_runtime_destroy(rt);
  }
}

static void large_tensors_are_right(void **state) {
  uint64_t seed = test_seed();
  for (int round = test_rounds(60); round > 0; round--) {
    struct recipe recipe = draw_recipe(&seed);
    recipe.dst = recipe.src = CLX_U32;
    recipe.most = 3000000;
    check_call(*state, &seed, draw_call(&seed, recipe), APART);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_planners_choice_is_right),      cmocka_unit_test(each_forced_strategy_is_right),
      cmocka_unit_test(overlapping_inputs_are_read_first), cmocka_unit_test(padding_is_skipped),
      cmocka_unit_test(halves_are_summed_in_f32),          cmocka_unit_test(large_tensors_are_right),
  };
  return cmocka_run_group_tests(tests, open_runtime, close_runtime);
}
