/* Every operation, and each strategy of the runtime's family, against the reference on random views. */
#include "device.h"
#include "runtime/runtime.h"

#include <string.h>

static const clx_operation operations[] = {CLX_OP_COPY,       CLX_OP_FILL,      CLX_OP_INDEX_SELECT,
                                           CLX_OP_INDEX_COPY, CLX_OP_INDEX_ADD, CLX_OP_INDEX_FILL};

static struct recipe draw_recipe(uint64_t *seed) {
  const clx_dtype dtype = draw_dtype(seed);
  return (struct recipe){operations[random_below(seed, COUNT_OF(operations))], dtype, dtype,
                         test_size(INT64_C(30) << random_below(seed, 11)), CLX_ASSIGN};
}

/* Returns how many calls went by the strategy that the options force. */
static int run_rounds(clx_runtime *parent, clx_options options, int rounds, bool aliases) {
  clx_runtime *rt = share_with(parent, options);
  const struct limits real = rt->limits;
  uint64_t seed = test_seed() + (options.strategy ? (uint64_t)*options.strategy << 32 : 0);
  int forced = 0;
  for (int round = test_rounds(rounds); round > 0; round--) {
    const struct recipe recipe = draw_recipe(&seed);
    struct call call = draw_call(&seed, recipe);
    if (needs_rare_program(rt, &call) && !affords(MANY_AXES, recipe.dst))
      continue;
    call.has_padding = options.has_padding;
    call.padding = options.padding;
    draw_limits(&seed, rt, &real, recipe.dst);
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
  int forced = 0;
  for (int number = 0; clx_strategy_name(number); number++)
    if (clx_strategy_family(number) == stats_of(*state).family) {
      const clx_options options = {.strategy = clx_strategy_name(number)};
      assert_true(run_rounds(*state, options, 2500, false) >= test_rounds(2500) / 250);
      forced++;
    }
  assert_true(forced >= 3);
}

static void overlapping_inputs_are_read_first(void **state) {
  run_rounds(*state, (clx_options){0}, 2000, true);
}

static void padding_is_skipped(void **state) {
  run_rounds(*state, (clx_options){.has_padding = true, .padding = -1}, 600, false);
  run_rounds(*state, (clx_options){.has_padding = true, .padding = 1}, 600, false);
}

static void halves_are_summed_in_f32(void **state) {
  uint64_t seed = test_seed();
  for (int number = 0; clx_strategy_name(number); number++) {
    if (clx_strategy_family(number) != stats_of(*state).family)
      continue;
    clx_runtime *rt = share_with(*state, (clx_options){.strategy = clx_strategy_name(number)});
    const struct limits real = rt->limits;
    for (int round = test_rounds(300); round > 0; round--) {
      const struct recipe recipe = {CLX_OP_INDEX_ADD, round % 2 ? CLX_F16 : CLX_BF16, 0, test_size(20000),
                                    CLX_ASSIGN};
      draw_limits(&seed, rt, &real, recipe.dst);
      const struct call call = draw_call(&seed, recipe);
      if (!needs_rare_program(rt, &call) || affords(MANY_AXES, recipe.dst))
        check_call(rt, &seed, call, APART);
    }
    clx_runtime_destroy(rt);
  }
}

/* The extents lie on both sides of those at which a sort needs another pass. */
static void long_indices_keep_their_order(void **state) {
  static const int64_t bounds[] = {1, 3, 255, 256, 1000, 65535, 65536};
  static const int64_t widths[] = {1, 1, 3, 8, 37};
  static const clx_operation scatters[] = {CLX_OP_INDEX_ADD, CLX_OP_INDEX_ADD, CLX_OP_INDEX_COPY,
                                           CLX_OP_INDEX_FILL};
  clx_runtime *rt = share_with(*state, (clx_options){0});
  const struct limits real = rt->limits;
  uint64_t seed = test_seed();
  for (int round = test_rounds(120); round > 0; round--) {
    const int64_t bound = test_size(bounds[random_below(&seed, COUNT_OF(bounds))]);
    const int64_t width = widths[random_below(&seed, COUNT_OF(widths))];
    const int64_t count = 2000 + random_below(&seed, test_size(200000) / width);
    const clx_dtype dtype = round % 3 ? CLX_F32 : CLX_F16;
    struct call call = {.operation = scatters[random_below(&seed, COUNT_OF(scatters))]};
    const bool is_transposed = random_below(&seed, 2);
    assert_ok(clx_tensor_wrap(&call.dst, NULL, 32, dtype, SHAPE(bound, width),
                              is_transposed ? LIST(1, bound) : NULL));
    if (call.operation != CLX_OP_INDEX_FILL)
      assert_ok(
          clx_tensor_wrap(&call.src, NULL, 0, dtype, SHAPE(count, width), round % 2 ? LIST(1, count) : NULL));
    assert_ok(clx_tensor_wrap(&call.index, NULL, 0, CLX_I32, SHAPE(count), NULL));
    set_call_value(&call, 0.3);
    draw_limits(&seed, rt, &real, dtype);
    /* With so little, none of these indices can be ranked in one launch. */
    if (round % 2)
      rt->limits.local_bytes = LEAST_LOCAL_BYTES;
    check_call(rt, &seed, call, APART);
  }
  clx_runtime_destroy(rt);
}

static void odd_rows_are_moved_to_their_ends(void **state) {
  const int64_t length = test_size(200000) + 3;
  uint64_t seed = test_seed();
  for (int fills = 0; fills < 2; fills++) {
    struct call call = {.operation = fills ? CLX_OP_FILL : CLX_OP_COPY};
    assert_ok(clx_tensor_wrap(&call.dst, NULL, 32, CLX_U16, SHAPE(3, length), LIST((length | 7) + 9, 1)));
    call.src = fills ? call.src : call.dst;
    set_call_value(&call, 259);
    check_call(*state, &seed, call, APART);
  }
}

static void large_tensors_are_right(void **state) {
  uint64_t seed = test_seed();
  for (int round = test_rounds(60); round > 0; round--) {
    struct recipe recipe = draw_recipe(&seed);
    recipe.dst = recipe.src = CLX_U32;
    recipe.most = test_size(3000000);
    check_call(*state, &seed, draw_call(&seed, recipe), APART);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_planners_choice_is_right),      cmocka_unit_test(each_forced_strategy_is_right),
      cmocka_unit_test(overlapping_inputs_are_read_first), cmocka_unit_test(padding_is_skipped),
      cmocka_unit_test(halves_are_summed_in_f32),          cmocka_unit_test(large_tensors_are_right),
      cmocka_unit_test(long_indices_keep_their_order),     cmocka_unit_test(odd_rows_are_moved_to_their_ends),
  };
  return cmocka_run_group_tests(tests, open_runtime, close_runtime);
}
