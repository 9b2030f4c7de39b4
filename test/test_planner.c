/* The planner, on the limits of made-up devices. No device is needed. */
#include "draw.h"
#include "plan/plan.h"
#include "tensor/layout.h"
#include "tensor/view.h"

#include <string.h>

enum { KIB = 1 << 10, MIB = 1 << 20 };
static const struct limits desktop = {8, MIB, INT64_C(32) * MIB, MIB, INT64_C(1) << 40, true};
static const struct plan_options no_options;

/* The planner only compares buffers. */
static char handles[3];
static struct plan plan;

static clx_tensor view(int buffer, clx_dtype dtype, int rank, const int64_t *shape, const int64_t *strides) {
  clx_tensor tensor;
  assert_ok(cx_wrap(&tensor, (cl_mem)&handles[buffer], 0, dtype, rank, shape, strides));
  return tensor;
}

static struct move move_of(const struct call *call) {
  const clx_operation operation = call->operation;
  return (struct move){.operation = operation,
                       .combine = operation == CLX_OP_INDEX_ADD ? COMBINE_ADD
                                  : call->src.dtype             ? COMBINE_ASSIGN
                                                                : COMBINE_FILL,
                       .indexing = operation == CLX_OP_INDEX_SELECT ? INDEXES_SRC
                                   : call->index.dtype              ? INDEXES_DST
                                                                    : INDEXES_NOTHING,
                       .dim = call->dim,
                       .dst = call->dst,
                       .src = call->src,
                       .index = call->index};
}

static clx_status plan_call(const struct limits *limits, const struct plan_options *options,
                            struct call call) {
  const struct move move = move_of(&call);
  cx_begin_plan(&plan, limits, options);
  return cx_plan_move(&plan, &move);
}

static const char *copy_strategy(clx_tensor dst, clx_tensor src) {
  assert_ok(
      plan_call(&desktop, &no_options, (struct call){.operation = CLX_OP_COPY, .dst = dst, .src = src}));
  assert_int_equal(plan.count, 1);
  return plan.strategy;
}

static void the_layout_is_canonical(void **state) {
  (void)state;
  struct layout layout;
  struct move move = {.dst = view(0, CLX_U8, SHAPE(3, 1, 4, 5), LIST(-1, 77, 15, -3)),
                      .src = view(1, CLX_U8, SHAPE(3, 1, 4, 5), LIST(2, 0, 100, 6))};
  move.dst.offset = 14;
  cx_make_layout(&layout, &move);
  assert_int_equal(layout.rank, 2);
  assert_memory_equal(layout.axes, ((struct axis[]){{15, 1, -2, 0}, {4, 15, 100, 0}}),
                      2 * sizeof(struct axis));
  assert_int_equal(layout.dst_offset, 0);
  assert_int_equal(layout.src_offset, 28);
}

static void the_strides_choose_the_strategy(void **state) {
  (void)state;
  const clx_tensor small = view(0, CLX_F32, SHAPE(200, 300), NULL);
  const clx_tensor large = view(0, CLX_F32, SHAPE(4000, 6000), NULL);
  assert_string_equal(copy_strategy(small, view(1, CLX_F32, SHAPE(200, 300), NULL)), "rows");
  assert_int_equal(plan.launches[0].walk.items, 1);
  assert_false(plan.launches[0].walk.streams);
  assert_string_equal(copy_strategy(small, view(1, CLX_F32, SHAPE(200, 300), LIST(1, 200))), "bands");
  assert_string_equal(copy_strategy(small, view(1, CLX_U8, SHAPE(200, 300), LIST(1, 200))), "tiles");
  assert_string_equal(copy_strategy(large, view(1, CLX_F32, SHAPE(4000, 6000), LIST(1, 4000))), "tiles");
  assert_int_equal(plan.launches[0].walk.items, desktop.compute_units);
  assert_true(plan.launches[0].walk.streams);
}

static int64_t covered_elements(const struct walk *walk) {
  int64_t elements = 1;
  int64_t tiles = 1;
  for (int axis = 0; axis < walk->rank; axis++) {
    assert_true(walk->axes[axis].step.block >= 1);
    elements *= walk->axes[axis].extent;
    if (axis == 0 || axis != walk->index.axis)
      tiles *= divide_up(walk->axes[axis].extent, walk->axes[axis].step.block);
  }
  assert_int_equal(walk->tile_count, tiles);
  return elements;
}

static void check_launch(const struct launch *launch, const struct limits *limits) {
  const struct walk *walk = &launch->walk;
  assert_in_range(launch->local_bytes, 1, limits->local_bytes);
  assert_in_range(walk->items, 1, limits->compute_units);
  assert_in_range(walk->tile_parts * walk->index_parts, walk->items, MOST_PARTS);
  assert_in_range(walk->rank + walk->index.rank, 1, WALK_AXES);
  int64_t sizes[2] = {1, 1};
  for (int axis = 1; axis < walk->down_end; axis++)
    sizes[axis >= walk->across_end] *= walk->axes[axis].step.block;
  assert_int_equal(walk->across_size, sizes[0]);
  assert_int_equal(walk->down_size, sizes[1]);
}

static void every_launch_is_legal(void **state) {
  (void)state;
  uint64_t seed = test_seed();
  for (int round = test_rounds(200000); round > 0; round--) {
    const struct limits limits = {1 << random_below(&seed, 12),
                                  MIB,
                                  INT64_C(1) << (20 + random_below(&seed, 10)),
                                  INT64_C(3) * KIB << random_below(&seed, 11),
                                  INT64_MAX,
                                  true};
    const char *forced = clx_strategy_name((int)random_below(&seed, 10));
    const clx_dtype dtype = (clx_dtype)(CLX_BOOL + random_below(&seed, CLX_C128));
    const clx_operation operation = (clx_operation)(1 << random_below(&seed, 6));
    struct call call =
        draw_call(&seed, (struct recipe){operation, dtype, dtype, INT64_C(1) << random_below(&seed, 42)});
    call.dst.buffer = (cl_mem)&handles[0];
    if (operation == CLX_OP_COPY)
      assert_ok(cx_broadcast(&call.src, &call.src, call.dst.rank, call.dst.shape, "src"));
    assert_ok(
        plan_call(&limits, &(struct plan_options){forced ? cx_find_strategy(forced) : NULL, false, 0}, call));
    for (int number = 0; number < plan.count; number++)
      check_launch(&plan.launches[number], &limits);
    if (plan.count == 1) {
      const bool is_linear = call.src.dtype && operation != CLX_OP_INDEX_SELECT;
      assert_int_equal(plan.scratch_bytes, 0);
      if (operation != CLX_OP_INDEX_FILL)
        assert_int_equal(covered_elements(&plan.launches[0].walk),
                         element_count(is_linear ? &call.src : &call.dst));
    }
  }
}

static void cost_follows_the_elements_named(void **state) {
  (void)state;
  for (clx_dtype dtype = CLX_F16; dtype <= CLX_F32; dtype++) {
    const struct call call = {.operation = CLX_OP_INDEX_ADD,
                              .dst = view(0, dtype, SHAPE(100000000, 64), NULL),
                              .src = view(1, dtype, SHAPE(10, 64), NULL),
                              .index = view(2, CLX_I64, SHAPE(10), NULL)};
    assert_ok(plan_call(&desktop, &no_options, call));
    assert_in_range(plan.scratch_bytes, 0, 10 * 80);
    for (int number = 0; number < plan.count; number++)
      assert_in_range(covered_elements(&plan.launches[number].walk), 1, 10 * 64);
  }
}

static void overlap_stages_only_what_is_named(void **state) {
  (void)state;
  const struct call call = {.operation = CLX_OP_INDEX_SELECT,
                            .dst = view(0, CLX_F32, SHAPE(10, 64), NULL),
                            .src = view(0, CLX_F32, SHAPE(100000000, 64), NULL),
                            .index = view(2, CLX_I64, SHAPE(10), NULL)};
  assert_ok(plan_call(&desktop, &no_options, call));
  assert_int_equal(plan.scratch_bytes, 10 * 64 * 4);
}

static void only_arithmetic_needs_f64(void **state) {
  (void)state;
  struct limits phone = desktop;
  phone.has_f64 = false;
  struct call call = {.operation = CLX_OP_INDEX_COPY,
                      .dst = view(0, CLX_F64, SHAPE(9), NULL),
                      .src = view(1, CLX_F64, SHAPE(9), NULL),
                      .index = view(2, CLX_I64, SHAPE(9), NULL)};
  assert_ok(plan_call(&phone, &no_options, call));
  call.operation = CLX_OP_INDEX_ADD;
  assert_fails(plan_call(&phone, &no_options, call), CLX_ERROR_UNSUPPORTED, "f64 needs cl_khr_fp64");
}

static void an_absurd_index_is_refused_for_its_size(void **state) {
  (void)state;
  const struct call call = {.operation = CLX_OP_INDEX_ADD,
                            .dst = view(0, CLX_F16, SHAPE(INT64_C(1) << 50), NULL),
                            .src = view(1, CLX_F16, SHAPE(INT64_MAX), LIST(0)),
                            .index = view(2, CLX_I8, SHAPE(INT64_MAX), LIST(0))};
  assert_fails(plan_call(&desktop, &no_options, call), CLX_ERROR_MEMORY, "bytes of scratch memory");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_layout_is_canonical),
      cmocka_unit_test(the_strides_choose_the_strategy),
      cmocka_unit_test(every_launch_is_legal),
      cmocka_unit_test(cost_follows_the_elements_named),
      cmocka_unit_test(overlap_stages_only_what_is_named),
      cmocka_unit_test(only_arithmetic_needs_f64),
      cmocka_unit_test(an_absurd_index_is_refused_for_its_size),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
