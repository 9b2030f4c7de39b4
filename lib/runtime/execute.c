/* Enqueues a plan. */
#include "runtime/board.h"
#include "runtime/buffers.h"
#include "runtime/driver.h"
#include "runtime/ffts.h"

#include <string.h>

/* More scratch memory than this goes back to the driver after the call that needed it. */
enum { KEPT_SCRATCH_BYTES = 64 << 20 };

clx_status cx_order_queue(const clx_runtime *rt) {
  return rt->is_out_of_order ? CL(clEnqueueBarrierWithWaitList, rt->queue, 0, NULL, NULL) : CLX_OK;
}

/* The driver keeps a buffer until the commands that use it have finished. */
static void drop_scratch(clx_runtime *rt) {
  if (rt->scratch)
    clReleaseMemObject(rt->scratch);
  rt->scratch = NULL;
  rt->scratch_bytes = 0;
}

static clx_status reserve_scratch(clx_runtime *rt, int64_t bytes) {
  if (bytes <= rt->scratch_bytes)
    return CLX_OK;
  drop_scratch(rt);
  TRY(cx_create_buffer(&rt->scratch, rt, bytes));
  rt->scratch_bytes = bytes;
  if ((uint64_t)bytes > rt->stats.scratch_peak)
    rt->stats.scratch_peak = (uint64_t)bytes;
  return CLX_OK;
}

static clx_status set_buffer(const clx_runtime *rt, cl_kernel kernel, cl_uint argument, cl_mem buffer) {
  return CL(clSetKernelArg, kernel, argument, sizeof(cl_mem), buffer == cx_scratch ? &rt->scratch : &buffer);
}

static clx_status enqueue(const clx_runtime *rt, struct program *program, const struct launch *launch) {
#define WORK_BYTES(constant, folder, name, work) sizeof(struct work),
  static const size_t works[] = {FOR_EACH_KERNEL(WORK_BYTES)};
  enum { BUFFERS = 4, LOCAL_MEMORY = BUFFERS, WORK, FURTHER };
  const size_t work_bytes = works[launch->program.kernel];
  const bool uses_board = launch->may_fail || launch->needs_number;
  cl_mem buffers[BUFFERS] = {launch->dst, launch->src, launch->index, uses_board ? rt->board : NULL};
  for (cl_uint at = 0; at < BUFFERS; at++)
    TRY(set_buffer(rt, program->kernel, at, buffers[at]));
  for (cl_uint at = FURTHER; at < program->arguments; at++)
    TRY(set_buffer(rt, program->kernel, at, launch->further[at - FURTHER]));
  /* Buffers are always set, since a released one's handle may have come back for another. */
  if (program->local_bytes != launch->local_bytes ||
      memcmp(program->work, (const unsigned char *)&launch->work, work_bytes) != 0) {
    program->local_bytes = 0;
    TRY(CL(clSetKernelArg, program->kernel, LOCAL_MEMORY, launch->local_bytes, NULL));
    TRY(CL(clSetKernelArg, program->kernel, WORK, work_bytes, &launch->work));
    program->local_bytes = launch->local_bytes;
    memcpy(program->work, &launch->work, work_bytes);
  }
  if (launch->group_height) {
    const size_t width = launch->work_group / launch->group_height / launch->group_depth;
    const size_t shape[] = {width, launch->group_height, launch->group_depth};
    const size_t range[] = {launch->groups * width, shape[1], shape[2]};
    return CL(clEnqueueNDRangeKernel, rt->queue, program->kernel, 3, NULL, range, shape, 0, NULL, NULL);
  }
  const size_t group = launch->work_group < program->work_group ? launch->work_group : program->work_group;
  const size_t wanted = launch->groups * (launch->keeps_items ? launch->work_group : group);
  const size_t items = group == launch->work_group ? wanted : (wanted + group - 1) / group * group;
  return CL(clEnqueueNDRangeKernel, rt->queue, program->kernel, 1, NULL, &items, &group, 0, NULL, NULL);
}

static clx_status enqueue_launch(clx_runtime *rt, struct program *program, struct launch *launch) {
  if (launch->groups == 0)
    return CLX_OK;
  TRY(cx_number_launch(rt, launch));
  pthread_mutex_lock(&program->lock);
  const clx_status status = enqueue(rt, program, launch);
  pthread_mutex_unlock(&program->lock);
  TRY(status);
  rt->stats.launches++;
  return cx_order_queue(rt);
}

/* The FFT's step, if there is one, comes before the launch at its position. */
static clx_status enqueue_plan(clx_runtime *rt, struct plan *plan, struct program *const *programs, int count,
                               const struct fft_step *ffts) {
  TRY(reserve_scratch(rt, plan->scratch_bytes));
  TRY(cx_order_queue(rt));
  for (int number = 0; number <= count; number++) {
    if (plan->fourier.shape.batches && number == plan->fourier.position)
      TRY(cx_enqueue_fft_step(ffts, rt, &plan->fourier));
    if (number < count)
      TRY(enqueue_launch(rt, programs[number], &plan->launches[number]));
  }
  return CLX_OK;
}

clx_status cx_execute(clx_runtime *rt, struct plan *plan) {
  struct program *programs[MOST_LAUNCHES];
  struct fft_step ffts = {0};
  const int count = plan->count;
  for (int number = 0; number < count; number++)
    TRY(cx_get_program(&programs[number], rt->programs, plan->launches[number].program, &rt->settings));
  clx_status status = cx_open_fft_step(&ffts, rt, plan);
  if (status == CLX_OK) {
    pthread_mutex_lock(&rt->lock);
    status = enqueue_plan(rt, plan, programs, count, &ffts);
    rt->stats.strategy = plan->strategy;
    if (rt->scratch_bytes > KEPT_SCRATCH_BYTES)
      drop_scratch(rt);
    pthread_mutex_unlock(&rt->lock);
  }
  cx_close_fft_step(&ffts, rt);
  return status;
}
