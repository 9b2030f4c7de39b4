/* The operations that compare each element with a pivot. */
#include "ops/describe.h"
#include "runtime/runtime.h"

static clx_status run(clx_runtime *rt, struct filter *filter, const clx_tensor *total, const clx_tensor *src,
                      clx_comparison comparison, clx_scalar pivot) {
  TRY(cx_set_total(filter, total));
  TRY(cx_check_tensor(src, "src"));
  filter->src = *src;
  TRY(cx_make_predicate(&filter->predicate, src->dtype, comparison, pivot));
  return cx_run_filter(rt, filter);
}

clx_status clx_is_partitioned(clx_runtime *rt, const clx_tensor *result, const clx_tensor *src,
                              clx_comparison comparison, clx_scalar pivot) {
  TRY(cx_begin(__func__, rt));
  return run(rt, &(struct filter){.operation = CLX_OP_IS_PARTITIONED}, result, src, comparison, pivot);
}

clx_status clx_partition_point(clx_runtime *rt, const clx_tensor *point, const clx_tensor *src,
                               clx_comparison comparison, clx_scalar pivot) {
  TRY(cx_begin(__func__, rt));
  return run(rt, &(struct filter){.operation = CLX_OP_PARTITION_POINT}, point, src, comparison, pivot);
}

clx_status clx_partition(clx_runtime *rt, const clx_tensor *dst, const clx_tensor *point,
                         const clx_tensor *src, clx_comparison comparison, clx_scalar pivot) {
  TRY(cx_begin(__func__, rt));
  TRY(cx_check_dst(dst));
  TRY(cx_check_data(src, "src", dst));
  if (cx_count(dst) != cx_count(src))
    return REFUSE("dst has %" PRId64 " elements, but src has %" PRId64, cx_count(dst), cx_count(src));
  return run(rt, &(struct filter){.operation = CLX_OP_PARTITION, .dst = *dst}, point, src, comparison, pivot);
}
