/* Every layout of the index matrix, planned for real GPUs. No device is needed. */
#include "planning.h"
#include "suite.h"

#include <string.h>

enum { KIB = 1 << 10, MIB = 1 << 20 };

/* Compute units, work-items in a group, and local memory, as each vendor's driver reports them. */
static const struct {
  const char *name;
  int compute_units, work_group, local_kib;
  bool has_f64;
} devices[] = {
    {"Arm Mali-G52", 2, 384, 32, false},
    {"Arm Mali-G71", 8, 256, 32, false},
    {"Qualcomm Adreno 630", 2, 1024, 32, false},
    {"Intel UHD Graphics 620", 24, 256, 64, true},
    {"Apple M1", 8, 256, 32, false},
    {"AMD Radeon RX 580", 36, 256, 64, true},
    {"AMD Instinct MI300X", 304, 256, 64, true},
    {"NVIDIA H100 SXM", 132, 1024, 48, true},
};

struct planner {
  struct limits limits;
  struct plan plan;
  uint64_t last_layout;
  unsigned planned; /* the operations of that layout */
  int64_t layouts;
};

/* Work that would give each work-item a few elements must reach every compute unit. */
static void check_occupancy(const struct plan *plan, const struct call *call) {
  enum { ELEMENTS_PER_UNIT = 32 << 10 };
  clx_tensor named = call->dst;
  named.shape[call->dim] = call->index.shape[0];
  const int64_t units = plan->limits->compute_units;
  const size_t groups = plan->launches[plan->main].groups;
  if (element_count(&named) >= units * ELEMENTS_PER_UNIT && (int64_t)groups < units)
    fail_msg("%s gives only %zu work-groups to %s %s", plan->strategy, groups,
             list_text(named.shape, named.rank).chars, tuple_text(named.strides, named.rank).chars);
}

static bool plan_case(void *context, const struct sweep_case *next) {
  struct planner *planner = context;
  struct call call = next->call;
  planner->planned = next->seed == planner->last_layout ? planner->planned : 0;
  planner->last_layout = next->seed;
  if (planner->planned & call.operation)
    return true;
  planner->planned |= call.operation;
  planner->layouts++;
  call.dst.buffer = made_up_buffer(0);
  for (const struct strategy *const *forced = cx_gpu_family.strategies;; forced++) {
    const struct plan_options options = {.family = &cx_gpu_family, .forced.strategy = *forced};
    assert_ok(plan_call(&planner->plan, &planner->limits, &options, call));
    check_plan(&planner->plan, &call);
    if (!*forced)
      break;
  }
  check_occupancy(&planner->plan, &call);
  return true;
}

static void every_layout_gets_a_legal_launch(void **state) {
  static struct planner planner;
  (void)state;
  for (int at = 0; at < COUNT_OF(devices); at++) {
    print_message("%s\n", devices[at].name);
    planner.layouts = 0;
    planner.limits = (struct limits){.compute_units = devices[at].compute_units,
                                     .work_group = devices[at].work_group,
                                     .cache_bytes = MIB,
                                     .shared_cache_bytes = MIB,
                                     .local_bytes = (int64_t)(devices[at].local_kib - 1) * KIB,
                                     .scratch_bytes = INT64_C(128) * MIB,
                                     .narrow_reach = NARROW_REACH,
                                     .has_f64 = devices[at].has_f64};
    assert_true(index_suite.visit_cases(&(struct sweep_options){0}, plan_case, &planner));
    assert_true(planner.layouts > 5000);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_layout_gets_a_legal_launch)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
