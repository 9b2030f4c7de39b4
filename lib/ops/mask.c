/* The operations on a mask, and nonzero. */
#include "ops/describe.h"
#include "runtime/runtime.h"
#include "tensor/scalar.h"
#include "tensor/view.h"

static clx_status check_mask(const clx_tensor *mask) {
  TRY(cx_check_tensor(mask, "mask"));
  if (clx_dtype_size(mask->dtype) != 1)
    return REFUSE("mask has dtype %s, but must have dtype bool, u8 or i8", clx_dtype_name(mask->dtype));
  return CLX_OK;
}

static clx_status set_mask(struct filter *filter, const clx_tensor *mask, const clx_tensor *like) {
  TRY(cx_broadcast(&filter->mask, mask, like->rank, like->shape, "mask"));
  return cx_make_predicate(&filter->predicate, CLX_U8, CLX_NE, clx_int(0));
}

/* For the calls that write to dst where the mask is true. */
static clx_status describe_masked(struct filter *filter, clx_operation operation, const clx_tensor *dst,
                                  const clx_tensor *mask) {
  TRY(cx_check_dst(dst));
  TRY(check_mask(mask));
  *filter = (struct filter){.operation = operation, .dst = *dst};
  return set_mask(filter, mask, dst);
}

/* For the calls that give a list. */
static clx_status describe_listing(struct filter *filter, clx_operation operation, const clx_tensor *dst,
                                   const clx_tensor *count, const clx_tensor *src) {
  TRY(cx_check_tensor(src, "src"));
  *filter = (struct filter){.operation = operation, .src = *src};
  if (dst) {
    TRY(cx_check_dst(dst));
    TRY(cx_check_rank(dst, "dst", operation == CLX_OP_NONZERO ? 2 : 1));
    filter->dst = *dst;
  }
  return cx_set_total(filter, count);
}

/* Repeats src along the axes that only the mask has. */
static clx_status broadcast_to_mask(clx_tensor *src, const clx_tensor *mask) {
  const int rank = src->rank > mask->rank ? src->rank : mask->rank;
  int64_t shape[CLX_MAX_RANK];
  for (int back = 1; back <= rank; back++) {
    const int64_t own = back <= src->rank ? src->shape[src->rank - back] : 1;
    shape[rank - back] = own == 1 && back <= mask->rank ? mask->shape[mask->rank - back] : own;
  }
  TRY(cx_check_shape(rank, shape, "src, broadcast to the mask,"));
  return cx_broadcast(src, src, rank, shape, "src");
}

clx_status clx_masked_fill(clx_runtime *rt, const clx_tensor *dst, clx_scalar value, const clx_tensor *mask) {
  struct filter filter;
  TRY(cx_begin(__func__, rt));
  TRY(describe_masked(&filter, CLX_OP_MASKED_FILL, dst, mask));
  TRY(cx_scalar_bits(&filter.value, value, dst->dtype, "value"));
  return cx_run_filter(rt, &filter);
}

clx_status clx_masked_select(clx_runtime *rt, const clx_tensor *dst, const clx_tensor *count,
                             const clx_tensor *src, const clx_tensor *mask) {
  struct filter filter;
  TRY(cx_begin(__func__, rt));
  TRY(describe_listing(&filter, CLX_OP_MASKED_SELECT, dst, count, src));
  if (dst)
    TRY(cx_check_data(src, "src", dst));
  TRY(check_mask(mask));
  TRY(broadcast_to_mask(&filter.src, mask));
  TRY(set_mask(&filter, mask, &filter.src));
  return cx_run_filter(rt, &filter);
}

clx_status clx_masked_scatter(clx_runtime *rt, const clx_tensor *dst, const clx_tensor *src,
                              const clx_tensor *mask) {
  struct filter filter;
  TRY(cx_begin(__func__, rt));
  TRY(describe_masked(&filter, CLX_OP_MASKED_SCATTER, dst, mask));
  TRY(cx_check_data(src, "src", dst));
  filter.src = *src;
  return cx_run_filter(rt, &filter);
}

clx_status clx_nonzero(clx_runtime *rt, const clx_tensor *dst, const clx_tensor *count,
                       const clx_tensor *src) {
  struct filter filter;
  TRY(cx_begin(__func__, rt));
  TRY(describe_listing(&filter, CLX_OP_NONZERO, dst, count, src));
  if (dst && dst->dtype != CLX_I64)
    return REFUSE("dst has dtype %s, but must have dtype i64", clx_dtype_name(dst->dtype));
  if (dst && dst->shape[1] != src->rank)
    return REFUSE("dst has extent %" PRId64 " on dim 1, but src has rank %d", dst->shape[1], src->rank);
  TRY(cx_make_predicate(&filter.predicate, src->dtype, CLX_NE, clx_int(0)));
  return cx_run_filter(rt, &filter);
}
