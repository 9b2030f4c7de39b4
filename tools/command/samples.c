#include "samples.h"

#include "commands.h"
#include "random.h"

#include <stdlib.h>
#include <string.h>

struct sampler {
  struct samples *samples;
  clx_runtime *rt;
  int64_t most_bytes;
  uint64_t seed, last_layout;
};

static struct sampled_class *class_named(struct samples *samples, const char *name) {
  for (int at = 0; at < samples->count; at++)
    if (strcmp(samples->classes[at].name, name) == 0)
      return &samples->classes[at];
  if (samples->count == MOST_CLASSES)
    return NULL;
  struct sampled_class *added = &samples->classes[samples->count++];
  memcpy(added->name, name, sizeof added->name);
  return added;
}

/* Each case of a class is as likely to be kept, at any place. */
static bool offer(struct sampler *sampler, const struct sweep_case *next) {
  const struct call *call = &next->call;
  clx_explanation explanation = {.size = sizeof explanation};
  if (!succeeded(clx_explain(sampler->rt, &explanation, call->operation, &call->dst, &call->src, call->dim,
                             &call->index)))
    return false;
  struct sampled_class *class = class_named(sampler->samples, explanation.layout_class);
  if (!class)
    return true;
  const int64_t place = random_below(&sampler->seed, ++class->seen);
  if (class->count < SAMPLES_PER_CLASS)
    class->cases[class->count++] = class->cases[place];
  if (place < SAMPLES_PER_CLASS)
    class->cases[place] = *next;
  return true;
}

/* A plain copy takes as much of the indexed axis as both tensors have. */
static struct sweep_case without_index(struct sweep_case plain) {
  struct call *call = &plain.call;
  call->operation = call->src.dtype ? CLX_OP_COPY : CLX_OP_FILL;
  call->index = (clx_tensor){0};
  if (call->src.dtype)
    call->src.shape[call->dim] = call->dst.shape[call->dim];
  return plain;
}

static bool take_case(void *context, const struct sweep_case *next) {
  struct sampler *sampler = context;
  const struct call *call = &next->call;
  const int64_t most = sampler->most_bytes / (int64_t)clx_dtype_size(call->dst.dtype);
  if (element_count(&call->dst) > most || view_end(&call->src) > most)
    return true;
  const bool is_new = next->seed != sampler->last_layout;
  if (is_new && (!call->src.dtype || call->src.shape[call->dim] >= call->dst.shape[call->dim])) {
    const struct sweep_case plain = without_index(*next);
    if (!offer(sampler, &plain))
      return false;
  }
  sampler->last_layout = next->seed;
  return offer(sampler, next);
}

static int compare_names(const void *a, const void *b) {
  return strcmp(((const struct sampled_class *)a)->name, ((const struct sampled_class *)b)->name);
}

bool draw_samples(struct samples *samples, struct bench *bench, const struct sweep_options *options) {
  enum { SHARE_OF_BUFFER = 8, MOST_BYTES = 256 << 20 };
  cl_ulong buffer_bytes = 0;
  clGetDeviceInfo(device_of(bench->rt), CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof buffer_bytes, &buffer_bytes,
                  NULL);
  buffer_bytes /= SHARE_OF_BUFFER;
  struct sampler sampler = {samples, bench->rt,
                            buffer_bytes < MOST_BYTES ? (int64_t)buffer_bytes : MOST_BYTES, 1, 0};
  if (!index_suite.visit_cases(options, take_case, &sampler))
    return false;
  qsort(samples->classes, (size_t)samples->count, sizeof *samples->classes, compare_names);
  return samples->count > 0 || complain("these dimensions make tensors that are too large to tune on");
}
