#include "bench.h"

#include "patterns.h"
#include "random.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Elements after dst that must not change. dst's noise also starts this far on, to differ from src's. */
enum { GUARD = 67 };

double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double bytes_moved(const struct call *call) {
  clx_tensor named = call->dst;
  if (call->index.dtype)
    named.shape[call->dim] = call->index.shape[0];
  const int passes = call->operation == CLX_OP_INDEX_ADD ? 3 : call->src.dtype ? 2 : 1;
  return passes * (double)element_count(&named) * (double)clx_dtype_size(named.dtype);
}

clx_stats stats_of(clx_runtime *rt) {
  clx_stats stats = {.size = sizeof stats};
  clx_runtime_stats(rt, &stats);
  return stats;
}

static void raise_to(int64_t *most, int64_t value) {
  *most = value > *most ? value : *most;
}

void bench_make_room(struct bench *bench, const struct sweep_case *sweep_case) {
  raise_to(&bench->room.dst, element_count(&sweep_case->call.dst));
  raise_to(&bench->room.src, sweep_case->src_room);
  raise_to(&bench->room.index, sweep_case->call.index.shape[0]);
}

void bench_release(struct bench *bench) {
  clx_tensor_release(&bench->dst);
  clx_tensor_release(&bench->src);
  clx_tensor_release(&bench->index);
  free(bench->noise);
  free(bench->expected);
  free(bench->result);
  free(bench->indices);
  *bench = (struct bench){.rt = bench->rt, .room = bench->room};
}

/* Floats stay finite and normal, however often they are added. */
static void make_noise(char *noise, int64_t count, clx_dtype dtype) {
  const size_t size = clx_dtype_size(dtype);
  uint64_t seed = 1;
  for (char *element = noise; element < noise + (size_t)count * size; element += size) {
    const uint64_t bits[] = {random_bits(&seed) & (dtype == CLX_BOOL ? 1 : UINT64_MAX), seed};
    const float parts[] = {(float)(int32_t)bits[0] * 0x1p-31F, (float)(int32_t)(bits[0] >> 32) * 0x1p-31F};
    if (dtype_is_float(dtype))
      element_convert(element, dtype, parts, dtype_is_complex(dtype) ? CLX_C64 : CLX_F32);
    else
      memcpy(element, bits, size);
  }
}

static bool allocate(struct bench *bench, clx_dtype dtype) {
  const struct room room = bench->room;
  const int64_t guarded = room.dst + GUARD;
  const int64_t noise = room.src > guarded + GUARD ? room.src : guarded + GUARD;
  const size_t size = clx_dtype_size(dtype);
  bench_release(bench);
  if (!succeeded(clx_tensor_create(bench->rt, &bench->dst, dtype, 1, &guarded)) ||
      !succeeded(clx_tensor_create(bench->rt, &bench->src, dtype, 1, &room.src)) ||
      !succeeded(clx_tensor_create(bench->rt, &bench->index, CLX_I64, 1, &room.index)))
    return false;
  bench->noise = malloc((size_t)noise * size);
  bench->expected = malloc((size_t)guarded * size);
  bench->result = malloc((size_t)guarded * size);
  bench->indices = calloc((size_t)room.index + 1, sizeof *bench->indices);
  if (!bench->noise || !bench->expected || !bench->result || !bench->indices)
    return complain("there is not enough memory to check tensors of %" PRId64 " elements", noise);
  make_noise(bench->noise, noise, dtype);
  return succeeded(clx_write(bench->rt, &bench->dst, bench->noise)) &&
         succeeded(clx_write(bench->rt, &bench->src, bench->noise));
}

static bool prepare_index(struct bench *bench, struct call *call, const struct sweep_case *sweep_case) {
  const clx_tensor *indexed = call->operation == CLX_OP_INDEX_SELECT ? &call->src : &call->dst;
  call->index.buffer = bench->index.buffer;
  pattern_fill(bench->indices, sweep_case->pattern, call->index.shape[0], indexed->shape[call->dim],
               sweep_case->seed);
  return succeeded(clx_write(bench->rt, &call->index, bench->indices));
}

static bool check(int64_t *wrong_element, struct bench *bench, const struct call *call) {
  const size_t size = clx_dtype_size(call->dst.dtype);
  clx_tensor guarded = bench->dst;
  guarded.shape[0] = element_count(&call->dst) + GUARD;
  const size_t bytes = (size_t)guarded.shape[0] * size;
  memcpy(bench->expected, bench->noise + GUARD * size, bytes);
  if (!succeeded(clx_write(bench->rt, &guarded, bench->expected)) ||
      !succeeded(library_call(bench->rt, call)))
    return false;
  reference_call(call, (struct memory){bench->expected, bench->noise, bench->indices});
  if (!succeeded(clx_read(bench->rt, bench->result, &guarded)))
    return false;
  *wrong_element = -1;
  if (memcmp(bench->result, bench->expected, bytes) != 0) {
    size_t at = 0;
    while (bench->result[at] == bench->expected[at])
      at++;
    *wrong_element = (int64_t)(at / size);
  }
  return true;
}

bool bench_prepare(struct call *call, struct bench *bench, const struct sweep_case *sweep_case) {
  *call = sweep_case->call;
  if (bench->dst.dtype != call->dst.dtype && !allocate(bench, call->dst.dtype))
    return false;
  call->dst.buffer = bench->dst.buffer;
  call->src.buffer = bench->src.buffer;
  set_call_value(call, 1);
  return !call->index.dtype || prepare_index(bench, call, sweep_case);
}

bool time_calls(double *seconds, clx_runtime *rt, const struct call *call, int64_t count) {
  const double start = clock_seconds();
  while (count-- > 0)
    if (!succeeded(library_call(rt, call)))
      return false;
  const bool is_done = succeeded(clx_sync(rt));
  *seconds = clock_seconds() - start;
  return is_done;
}

bool bench_case(struct measurement *measurement, struct bench *bench, const struct sweep_case *sweep_case) {
  struct call call;
  if (!bench_prepare(&call, bench, sweep_case) || !check(&measurement->wrong_element, bench, &call) ||
      !time_calls(&measurement->seconds, bench->rt, &call, sweep_case->rep_count))
    return false;
  measurement->strategy = stats_of(bench->rt).strategy;
  return true;
}
