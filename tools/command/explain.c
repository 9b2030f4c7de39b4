/* clindex explain: what the planner does with one layout, and why. */
#include "commands.h"

#include <stdio.h>
#include <stdlib.h>

/* The view begins far enough into its buffer for any negative strides. */
static bool make_view(clx_tensor *view, const char *name, clx_dtype dtype, const struct numbers *shape,
                      const struct numbers *strides) {
  if (strides->count >= 0 && strides->count != shape->count)
    return complain("--%s-strides has %d numbers, but %s has %d axes", name, strides->count, name,
                    shape->count);
  double offset = 0;
  for (int axis = 0; axis < strides->count; axis++)
    if (strides->values[axis] < 0 && shape->values[axis] > 0)
      offset -= (double)strides->values[axis] * (double)(shape->values[axis] - 1);
  return succeeded(clx_tensor_wrap(view, NULL, offset < 0x1p62 ? (int64_t)offset : INT64_MAX, dtype,
                                   shape->count, shape->values,
                                   strides->count >= 0 ? strides->values : NULL));
}

static bool make_call(struct call *call, const struct options *options) {
  const struct explain_options *given = &options->explain;
  const clx_dtype dtype = options->sweep.dtype ? options->sweep.dtype : CLX_F32;
  const bool fills = given->operation & (CLX_OP_FILL | CLX_OP_INDEX_FILL);
  *call = (struct call){.operation = given->operation, .dim = given->dim};
  if (given->dst.count < 0)
    return complain("explain needs --dst, with the destination's shape");
  if (fills && (given->src.count >= 0 || given->src_strides.count >= 0 || given->src_dtype))
    return complain("%s has no src", clx_operation_name(given->operation));
  if (given->count >= 0 && given->operation != CLX_OP_INDEX_FILL)
    return complain("--count is for index_fill; the other operations take it from the shapes");
  if (!make_view(&call->dst, "dst", dtype, &given->dst, &given->dst_strides) ||
      (!fills && !make_view(&call->src, "src", given->src_dtype ? given->src_dtype : dtype,
                            given->src.count >= 0 ? &given->src : &given->dst, &given->src_strides)))
    return false;
  const clx_tensor *linear = fills || given->operation == CLX_OP_INDEX_SELECT ? &call->dst : &call->src;
  const int axis = given->dim < 0 ? given->dim + linear->rank : given->dim;
  const int64_t count = given->count >= 0                  ? given->count
                        : axis >= 0 && axis < linear->rank ? linear->shape[axis]
                                                           : 1;
  return succeeded(clx_tensor_wrap(&call->index, NULL, 0, CLX_I64, 1, &count, NULL));
}

int run_explain(const struct options *options) {
  struct call call;
  clx_runtime *rt = NULL;
  if (!make_call(&call, options))
    return EXIT_USAGE;
  const int status = open_device(&rt, &options->runtime);
  if (status != EXIT_SUCCESS)
    return status;
  clx_explanation explanation = {.size = sizeof explanation};
  const clx_status result =
      clx_explain(rt, &explanation, call.operation, &call.dst, &call.src, call.dim, &call.index);
  if (succeeded(result))
    fputs(explanation.text, stdout);
  clx_runtime_destroy(rt);
  return exit_status(result);
}
