/* Reductions, gathers, scatters, bags, masks and partitions against the reference, on random views. Each pair
 * of a reduction and a dtype costs several compilations, so "test_operations all" is run only on request. */
#include "device.h"
#include "runtime/runtime.h"

#include <stdlib.h>
#include <string.h>

enum {
  MOVING = CLX_OP_GATHER | CLX_OP_GATHER_ND | CLX_OP_INDEX_REDUCE | CLX_OP_SCATTER | CLX_OP_SCATTER_ND,
  FILTERING = 2 * CLX_OP_PARTITION - CLX_OP_MASKED_FILL,
};

static bool takes_all_pairs;

struct trial {
  unsigned operations;
  clx_reduction reduction;
  clx_dtype dtype;
  int rounds;
  int64_t most; /* elements; 0 for a usual size */
  bool aliases;
};

static clx_operation draw_operation(uint64_t *seed, unsigned operations) {
  unsigned operation = 0;
  while (!(operation & operations))
    operation = 1U << random_below(seed, 32);
  return (clx_operation)operation;
}

static void run_trial(clx_runtime *parent, uint64_t *seed, clx_options options, struct trial trial) {
  clx_runtime *rt = share_with(parent, options);
  const struct limits real = rt->limits;
  for (int round = test_rounds(trial.rounds); round > 0; round--) {
    const struct recipe recipe = {draw_operation(seed, trial.operations), trial.dtype, trial.dtype,
                                  test_size(trial.most ? trial.most : INT64_C(30) << random_below(seed, 10)),
                                  trial.reduction};
    if (!takes_reduction(recipe.operation, recipe.reduction, recipe.dst))
      continue;
    struct call call = draw_call(seed, recipe);
    const bool is_varied =
        affords(MANY_AXES, recipe.dst) &&
        (trial.reduction == CLX_ASSIGN || recipe.operation == CLX_OP_EMBEDDING_BAG || takes_all_pairs);
    if (needs_rare_program(rt, &call) && !is_varied)
      continue;
    call.has_padding = options.has_padding;
    call.padding = options.padding;
    draw_limits(seed, rt, &real, is_varied ? CLX_F32 : CLX_U8);
    rt->limits.divides_exactly &= !dtype_is_complex(recipe.dst) && (recipe.dst != CLX_F32 || one_in(seed, 2));
    check_call(rt, seed, call, trial.aliases ? 1 + (unsigned)random_below(seed, ALL_IN_DST) : APART);
  }
  clx_runtime_destroy(rt);
}

static void gathers_and_scatters_move_every_size(void **state) {
  uint64_t seed = test_seed();
  for (int round = test_rounds(20); round > 0; round--)
    run_trial(*state, &seed, (clx_options){0},
              (struct trial){MOVING, CLX_ASSIGN, draw_dtype(&seed), .rounds = 150});
}

/* Every path through the arithmetic of each reduction is among them. The families share that, so a run with
 * few dtypes takes the first few, which differ in how their sums are kept. */
static const struct pair {
  clx_reduction reduction;
  clx_dtype dtype;
} pairs[] = {
    {CLX_SUM, CLX_F32},      {CLX_MEAN, CLX_F32},  {CLX_MAX, CLX_F16},     {CLX_MEAN, CLX_I64},
    {CLX_SUM, CLX_BF16},     {CLX_SUM, CLX_C64},   {CLX_PRODUCT, CLX_F16}, {CLX_PRODUCT, CLX_I16},
    {CLX_PRODUCT, CLX_C128}, {CLX_MIN, CLX_F64},   {CLX_MIN, CLX_BOOL},    {CLX_MAX, CLX_I128},
    {CLX_MIN, CLX_I8},       {CLX_MEAN, CLX_I128}, {CLX_MEAN, CLX_BF16},   {CLX_MEAN, CLX_C64},
};

static void reductions_have_the_bits_of_the_loop(void **state) {
  uint64_t seed = test_seed();
  const int count = takes_all_pairs                 ? CLX_MEAN * CLX_C128
                    : getenv("CLINDEX_TEST_DTYPES") ? 4
                                                    : COUNT_OF(pairs);
  for (int at = 0; at < count; at++) {
    const struct pair pair = takes_all_pairs ? (struct pair){(clx_reduction)(CLX_SUM + at % CLX_MEAN),
                                                             (clx_dtype)(CLX_BOOL + at / CLX_MEAN)}
                                             : pairs[at];
    run_trial(*state, &seed, (clx_options){0},
              (struct trial){REDUCING, pair.reduction, pair.dtype, .rounds = 300});
  }
}

static void each_forced_strategy_is_right(void **state) {
  uint64_t seed = test_seed();
  for (int number = 0; clx_strategy_name(number); number++) {
    const clx_options options = {.strategy = clx_strategy_name(number)};
    if (clx_strategy_family(number) != stats_of(*state).family)
      continue;
    run_trial(*state, &seed, options, (struct trial){MOVING, CLX_ASSIGN, CLX_F32, .rounds = 300});
    for (int at = 0; at < 3; at++)
      run_trial(*state, &seed, options,
                (struct trial){MOVING, pairs[at].reduction, pairs[at].dtype, .rounds = 200});
  }
}

/* Their rows are summed a few vectors at a time, and their index is read a stretch at a time. */
static void long_bags_of_wide_rows_are_right(void **state) {
  static const int64_t widths[] = {9, 16, 33, 70, 81, 150, 600};
  uint64_t seed = test_seed();
  for (int round = test_rounds(60); round > 0; round--) {
    const int64_t width = test_size(widths[random_below(&seed, COUNT_OF(widths))]);
    const int64_t bags = 1 + random_below(&seed, 9);
    const int64_t count = 200 + random_below(&seed, test_size(1000));
    struct call call = {.operation = CLX_OP_EMBEDDING_BAG, .reduction = round % 2 ? CLX_SUM : CLX_MEAN};
    assert_ok(
        clx_tensor_wrap(&call.dst, NULL, 32, CLX_F32, SHAPE(bags, width), round % 5 ? NULL : LIST(1, bags)));
    assert_ok(clx_tensor_wrap(&call.src, NULL, 0, CLX_F32, SHAPE(20, width), NULL));
    assert_ok(clx_tensor_wrap(&call.index, NULL, 0, CLX_I32, SHAPE(count), NULL));
    assert_ok(clx_tensor_wrap(&call.offsets, NULL, 0, CLX_I32, SHAPE(bags), NULL));
    if (round % 4 == 1)
      assert_ok(clx_tensor_wrap(&call.weights, NULL, 0, CLX_F32, SHAPE(count), NULL));
    check_call(*state, &seed, call, APART);
  }
}

static void masks_and_partitions_take_every_dtype(void **state) {
  uint64_t seed = test_seed();
  for (int round = test_rounds(100); round > 0; round--)
    run_trial(*state, &seed, (clx_options){0},
              (struct trial){FILTERING, CLX_ASSIGN, draw_dtype(&seed), .rounds = 70});
}

static void comparisons_are_exact(void **state) {
  uint64_t seed = test_seed();
  for (int round = test_rounds(100); round > 0; round--)
    run_trial(*state, &seed, (clx_options){0},
              (struct trial){CLX_OP_PARTITION, CLX_ASSIGN, draw_dtype(&seed), 100, 100, false});
}

static void run_each_kind(clx_runtime *rt, clx_options options, struct trial trial) {
  uint64_t seed = test_seed();
  trial.dtype = CLX_F32;
  trial.operations = MOVING | FILTERING;
  run_trial(rt, &seed, options, trial);
  trial.operations = REDUCING;
  trial.rounds /= 4;
  for (int at = 0; at < 2; at++) {
    trial.reduction = pairs[at].reduction;
    run_trial(rt, &seed, options, trial);
  }
}

static void overlapping_inputs_are_read_first(void **state) {
  run_each_kind(*state, (clx_options){0}, (struct trial){.rounds = 2000, .aliases = true});
}

static void padding_is_skipped(void **state) {
  run_each_kind(*state, (clx_options){.has_padding = true, .padding = -1}, (struct trial){.rounds = 500});
  run_each_kind(*state, (clx_options){.has_padding = true, .padding = 1}, (struct trial){.rounds = 500});
}

static void large_tensors_are_right(void **state) {
  run_each_kind(*state, (clx_options){0}, (struct trial){.rounds = 60, .most = 2000000});
}

int main(int argc, char **argv) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(gathers_and_scatters_move_every_size),
      cmocka_unit_test(reductions_have_the_bits_of_the_loop),
      cmocka_unit_test(each_forced_strategy_is_right),
      cmocka_unit_test(long_bags_of_wide_rows_are_right),
      cmocka_unit_test(masks_and_partitions_take_every_dtype),
      cmocka_unit_test(comparisons_are_exact),
      cmocka_unit_test(overlapping_inputs_are_read_first),
      cmocka_unit_test(padding_is_skipped),
      cmocka_unit_test(large_tensors_are_right),
  };
  takes_all_pairs = argc > 1 && strcmp(argv[1], "all") == 0;
  return cmocka_run_group_tests(tests, open_runtime, close_runtime);
}
