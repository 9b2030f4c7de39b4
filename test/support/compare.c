/* Runs a call on the device and on the reference. */
#include "device.h"

#include "fences.h"
#include "runtime/runtime.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* PoCL compiles again for each size of work-group. The simulator, which is given a smaller size of test, does
 * not. */
bool affords(enum rarity rarity, clx_dtype dtype) {
  const bool has_every_dtype = !getenv("CLINDEX_TEST_DTYPES");
  if (getenv("CLINDEX_TEST_COMMON"))
    return false;
  if (rarity == ODD_WORK_GROUP)
    return dtype == CLX_F32 && (has_every_dtype || getenv("CLINDEX_TEST_SIZE"));
  return dtype == CLX_F32 || (dtype == CLX_F16 && has_every_dtype);
}

void draw_limits(uint64_t *seed, clx_runtime *rt, const struct limits *real, clx_dtype dtype) {
  rt->limits = *real;
  rt->settings.plan.forced.tile_scale = 0;
  if (random_below(seed, 4) == 0)
    return;
  rt->limits.compute_units = 1 + (int)random_below(seed, 5);
  rt->limits.cache_bytes = INT64_C(64) << random_below(seed, 12);
  rt->limits.shared_cache_bytes = rt->limits.cache_bytes << random_below(seed, 6);
  rt->limits.local_bytes = cx_min(real->local_bytes, (int64_t)LEAST_LOCAL_BYTES << random_below(seed, 9));
  if (random_below(seed, 2))
    rt->settings.plan.forced.tile_scale =
        (int)random_below(seed, 2 * CLX_MAX_TILE_SCALE + 1) - CLX_MAX_TILE_SCALE;
  const int64_t oddity = random_below(seed, 4);
  if (oddity == 0 && affords(WIDE_OFFSETS, dtype))
    rt->limits.narrow_reach = 600;
  if (oddity == 1 && affords(ODD_WORK_GROUP, dtype))
    rt->limits.work_group = (int)cx_min(real->work_group, 37);
  if (dtype == CLX_F32 || dtype == CLX_C64)
    rt->limits.divides_exactly &= one_in(seed, 2);
  /* On a small device, it is then the kernel's own limit that holds. */
  if (oddity == 2)
    rt->limits.work_group = (int)cx_max(real->work_group, 256);
}

static void print_view(const char *name, const clx_tensor *view) {
  print_error("%s %s at %" PRId64 ":", name, view->dtype ? clx_dtype_name(view->dtype) : "none",
              view->offset);
  for (int axis = 0; axis < view->rank; axis++)
    print_error(" %" PRId64 "*%" PRId64, view->shape[axis], view->strides[axis]);
  print_error("\n");
}

static void print_call(const struct call *call) {
  static const char *const names[OPERANDS] = {"dst", "src", "index", "offsets", "weights", "total"};
  for (int operand = 0; operand < OPERANDS; operand++)
    if (call->views[operand].dtype)
      print_view(names[operand], &call->views[operand]);
}

/* Where there is arithmetic, a NaN's payload is free. Otherwise every bit must be the same. */
static void compare(const struct call *call, clx_dtype dtype, const char *result, const char *expected,
                    int64_t bytes, const char *strategy) {
  const size_t size = dtype ? clx_dtype_size(dtype) : 1;
  const bool computes = call->operation == CLX_OP_INDEX_ADD || call->reduction != CLX_ASSIGN ||
                        (call->operation == CLX_OP_COPY && call->src.dtype != call->dst.dtype);
  for (size_t at = 0; at < (size_t)bytes; at += size) {
    if (memcmp(result + at, expected + at, size) == 0 ||
        (computes && element_matches(result + at, expected + at, dtype)))
      continue;
    print_call(call);
    fail_msg("%s on dim %d, with reduction %d and comparison %d, by %s, is wrong at element %zu",
             clx_operation_name(call->operation), call->dim, call->reduction, call->comparison, strategy,
             at / size);
  }
}

bool needs_rare_program(clx_runtime *rt, const struct call *call) {
  const bool has_nest = call->operation > CLX_OP_INDEX_REDUCE && call->operation != CLX_OP_EMBEDDING_BAG;
  const int most = has_nest ? SHALLOW_NEST_AXES : SHALLOW_AXES;
  const int index_axes = takes_index(call->operation) ? call->index.rank : 0;
  return stats_of(rt).family == CLX_FAMILY_GPU &&
         (call->dst.rank > most || call->src.rank > most || index_axes > SHALLOW_INDEX_AXES);
}

struct call draw_usual_call(clx_runtime *rt, uint64_t *seed, int number, int64_t most) {
  for (;;) {
    const struct call call = draw_call(seed, usual_recipe(seed, number, most));
    if (!needs_rare_program(rt, &call) && element_count(&call.dst) && element_count(&call.src) &&
        element_count(&call.index))
      return call;
  }
}

struct operands {
  int homes[OPERANDS]; /* the operand in whose buffer each lies */
  int64_t bytes[OPERANDS];
  char *hosts[OPERANDS];
  clx_tensor buffers[OPERANDS];
};

static void size_operands(struct operands *operands, struct call *call, unsigned setting) {
  enum { LARGEST_SIZE = 16 };
  for (int at = 0; at < OPERANDS; at++) {
    clx_tensor *view = &call->views[at];
    const int64_t size = (int64_t)clx_dtype_size(view->dtype);
    const int home = operands->homes[at] = setting << 1 >> at & 1 ? DST : at;
    int64_t needed = (view_room(view) * size / LARGEST_SIZE + 1) * LARGEST_SIZE;
    if (setting & FENCED && size && element_count(view)) {
      view->offset = 0;
      for (int axis = 0; axis < view->rank; axis++)
        view->offset -= cx_min((view->shape[axis] - 1) * view->strides[axis], 0);
      needed = view_end(view) * size;
    }
    operands->bytes[home] = needed > operands->bytes[home] ? needed : operands->bytes[home];
  }
}

static cl_mem_flags least_access(const struct call *call, int operand) {
  const bool reads_dst = call->operation & (CLX_OP_INDEX_ADD | CLX_OP_FFT_SPLIT) ||
                         (call->reduction != CLX_ASSIGN && call->operation != CLX_OP_EMBEDDING_BAG);
  return operand != DST && operand != TOTAL ? CL_MEM_READ_ONLY
         : reads_dst                        ? CL_MEM_READ_WRITE
                                            : CL_MEM_WRITE_ONLY;
}

static void scramble(uint64_t *seed, char *memory, int64_t bytes, clx_dtype dtype) {
  const int64_t size = (int64_t)clx_dtype_size(dtype);
  const int64_t rarity = INT64_C(1) << random_below(seed, 12);
  for (int64_t at = 0; dtype && at < bytes; at += size)
    if (one_in(seed, rarity))
      draw_data(seed, memory + at, 1, dtype);
}

static void draw_operands(struct operands *operands, clx_runtime *rt, uint64_t *seed, struct call *call,
                          unsigned setting) {
  char *memory[OPERANDS];
  size_operands(operands, call, setting);
  for (int at = 0; at < OPERANDS; at++) {
    const clx_dtype dtype = call->views[at].dtype;
    operands->hosts[at] = allocate(operands->bytes[at]);
    memory[at] = operands->hosts[operands->homes[at]];
    if (dtype)
      draw_data(seed, operands->hosts[at], operands->bytes[at] / (int64_t)clx_dtype_size(dtype), dtype);
  }
  draw_contents(seed, memory, call);
  for (int at = INDEX; at <= OFFSETS && setting & FENCED; at++)
    scramble(seed, memory[at], operands->bytes[at], call->views[at].dtype);
  for (int at = 0; at < OPERANDS; at++) {
    if (at == DST || call->views[at].dtype) {
      if (setting & FENCED)
        operands->buffers[at] =
            fenced_bytes(rt, operands->bytes[at], least_access(call, at), one_in(seed, 2));
      else
        assert_ok(clx_tensor_create(rt, &operands->buffers[at], CLX_U8, 1, &operands->bytes[at]));
      assert_ok(clx_write(rt, &operands->buffers[at], operands->hosts[at]));
    }
    call->views[at].buffer = operands->buffers[operands->homes[at]].buffer;
  }
}

static char *copy_of(const struct operands *operands, int at) {
  return memcpy(allocate(operands->bytes[at]), operands->hosts[at], (size_t)operands->bytes[at]);
}

static void check_inexact(const struct call *call, struct memory before, struct memory after) {
  const bool is_stencil = call->operation == CLX_OP_STENCIL27;
  for (int64_t position = 0; is_stencil && position < element_count(&call->dst); position++)
    if (!stencil_matches(call, (struct memory){.dst = after.dst, .src = before.src}, position)) {
      print_call(call);
      fail_msg("the stencil with border %d is wrong at position %" PRId64, call->border, position);
    }
  const struct fft_error error = is_stencil ? (struct fft_error){0} : measure_fft(call, before, after, 128);
  if (!fft_matches(error, call->dst.dtype)) {
    print_call(call);
    fail_msg("the FFT on dim %d in direction %d is off by %g in %g", call->dim, call->direction, error.error,
             error.size);
  }
}

static void copy_view(char *to, const char *from, const clx_tensor *view) {
  const int64_t size = (int64_t)clx_dtype_size(view->dtype);
  for (int64_t position = 0; view->dtype && position < element_count(view); position++)
    memcpy(to + offset_at(view, position) * size, from + offset_at(view, position) * size, (size_t)size);
}

static clx_status own_status(clx_status status, unsigned setting) {
  return setting & CROWDED && (status == CLX_ERROR_INDEX || status == CLX_ERROR_CAPACITY) ? CLX_OK : status;
}

static void check_outputs(clx_runtime *rt, const struct call *call, const struct operands *operands,
                          unsigned setting) {
  const char *strategy = stats_of(rt).strategy;
  const int *homes = operands->homes;
  char *const *hosts = operands->hosts;
  char *expected[OPERANDS];
  char *results[OPERANDS];
  const bool is_inexact = call->operation & INEXACT;
  for (int at = 0; at < OPERANDS; at++) {
    const bool is_compared = at == DST || at == TOTAL || is_inexact;
    expected[at] = is_compared ? copy_of(operands, at) : NULL;
    results[at] = is_compared ? allocate(operands->bytes[at]) : NULL;
  }
  const struct memory memory = {expected[DST],         hosts[homes[SRC]],     hosts[homes[INDEX]],
                                hosts[homes[OFFSETS]], hosts[homes[WEIGHTS]], expected[homes[TOTAL]]};
  const struct outcome outcome = is_inexact ? (struct outcome){CLX_OK, ""} : reference_call(call, memory);
  assert_fails(own_status(clx_sync(rt), setting), own_status(outcome.status, setting),
               setting & CROWDED ? "" : outcome.words);
  for (int at = 0; at < OPERANDS; at++)
    if (results[at] && operands->buffers[at].dtype)
      assert_ok(own_status(clx_read(rt, results[at], &operands->buffers[at]), setting));
  /* Once such results have passed, it remains to see that nothing else has changed. */
  if (is_inexact) {
    check_inexact(call, memory, (struct memory){.dst = results[DST], .total = results[homes[TOTAL]]});
    copy_view(expected[DST], results[DST], &call->dst);
    copy_view(expected[homes[TOTAL]], results[homes[TOTAL]], &call->total);
  }
  for (int at = 0; at < OPERANDS; at++) {
    if (results[at] && operands->buffers[at].dtype)
      compare(call, call->views[at].dtype, results[at], expected[at], operands->bytes[at], strategy);
    free(expected[at]);
    free(results[at]);
  }
}

void check_call(clx_runtime *rt, uint64_t *seed, struct call call, unsigned setting) {
  struct operands operands = {0};
  draw_operands(&operands, rt, seed, &call, setting);
  const clx_status status = library_call(rt, &call);
  /* A device may lack f64 arithmetic, or be llvmpipe. */
  if (status != CLX_ERROR_UNSUPPORTED || (rt->limits.has_f64 && !rt->limits.cuts_loops)) {
    assert_ok(status);
    check_outputs(rt, &call, &operands, setting);
  }
  for (int at = 0; at < OPERANDS; at++) {
    clx_tensor_release(&operands.buffers[at]);
    free(operands.hosts[at]);
  }
}
