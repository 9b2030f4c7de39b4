/* Kernels to set beside ours: naive.cl on the arguments of an index operation, and an empty one. */
#include "reference.h"

/* `source` is that file's text. Returns OpenCL's status. */
cl_int naive_call(clx_runtime *rt, const struct call *call, const char *source);

/* Launches a kernel that does nothing `count` times, and waits. With a call it has that call's buffers and as
 * many other arguments as clindex's kernels, and otherwise none. */
cl_int repeat_empty(clx_runtime *rt, const struct call *call, int count);

static cl_kernel build(cl_command_queue queue, const char *source) {
  cl_context context = NULL;
  clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "naive", NULL);
  clReleaseProgram(program);
  return kernel;
}

cl_int naive_call(clx_runtime *rt, const struct call *call, const char *source) {
  static cl_kernel kernel;
  cl_command_queue queue = clx_runtime_queue(rt);
  kernel = kernel ? kernel : build(queue, source);
  const clx_tensor *dst = &call->dst;
  clx_tensor named = *dst;
  named.shape[call->dim] = call->index.shape[0];
  const cl_mem buffers[] = {dst->buffer, call->src.buffer, call->index.buffer};
  const cl_int numbers[] = {dst->rank, call->dim, (cl_int)call->operation, (cl_int)element_count(&named)};
  cl_int8 axes[3] = {{{0}}};
  for (int axis = 0; axis < dst->rank; axis++) {
    axes[0].s[axis] = (cl_int)named.shape[axis];
    axes[1].s[axis] = (cl_int)dst->strides[axis];
    axes[2].s[axis] = (cl_int)call->src.strides[axis];
  }
  for (cl_uint at = 0; at < 3; at++) {
    clSetKernelArg(kernel, at, sizeof(cl_mem), &buffers[at]);
    clSetKernelArg(kernel, 3 + at, sizeof *axes, &axes[at]);
  }
  for (cl_uint at = 0; at < 4; at++)
    clSetKernelArg(kernel, 6 + at, sizeof *numbers, &numbers[at]);
  const size_t group = 256;
  const size_t items = ((size_t)numbers[3] + group - 1) / group * group;
  const cl_int status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL);
  return status == CL_SUCCESS ? clFinish(queue) : status;
}

static void set_like_clindex(cl_kernel kernel, const struct call *call) {
  static const cl_long work[100];
  const cl_mem buffers[] = {call->dst.buffer, call->src.buffer, call->index.buffer, call->total.buffer};
  for (cl_uint at = 0; at < 4; at++)
    clSetKernelArg(kernel, at, sizeof(cl_mem), &buffers[at]);
  clSetKernelArg(kernel, 4, sizeof work, NULL);
  clSetKernelArg(kernel, 5, sizeof work, work);
}

cl_int repeat_empty(clx_runtime *rt, const struct call *call, int count) {
  static const char *const sources[] = {"kernel void naive(void) {}",
                                        "struct work { long words[100]; };"
                                        "kernel void naive(global int *a, global int *b, global int *c, "
                                        "global int *d, local int *e, struct work f) {}"};
  static cl_kernel kernels[2];
  const size_t one = 1;
  const int which = call != NULL;
  cl_command_queue queue = clx_runtime_queue(rt);
  cl_int status = CL_SUCCESS;
  cl_kernel kernel = kernels[which] = kernels[which] ? kernels[which] : build(queue, sources[which]);
  if (call)
    set_like_clindex(kernel, call);
  while (count-- > 0 && status == CL_SUCCESS)
    status = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL);
  return status == CL_SUCCESS ? clFinish(queue) : status;
}
