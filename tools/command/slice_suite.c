/* The slice suite: slice a view, and copy it out. */
#include "slice_cases.h"
#include "suite.h"

#include <inttypes.h>
#include <stdio.h>

enum { REP_COUNT = 100 };

static void order_axes(int64_t *order, int rank, bool ascending) {
  for (int at = 0; at < rank; at++)
    order[at] = ascending ? at : rank - 1 - at;
}

static void lay_out(clx_tensor *tensor, bool is_column_major) {
  int64_t order[SLICE_RANK] = {0};
  order_axes(order, tensor->rank, !is_column_major);
  set_dense_strides(tensor, order);
}

static bool make_call(struct sweep_case *next, const struct slice_case *slice) {
  struct call *call = &next->call;
  if (!succeeded(clx_tensor_wrap(&call->src, NULL, 0, slice->dtype, slice->rank, slice->shape, NULL)))
    return false;
  lay_out(&call->src, slice->src_is_column_major);
  for (int dim = 0; dim < slice->rank; dim++)
    if (!succeeded(clx_slice(&call->src, &call->src, dim, slice->starts[dim], slice->limits[dim],
                             slice->steps[dim])))
      return false;
  call->operation = CLX_OP_COPY;
  call->dst = call->src;
  call->dst.offset = 0;
  lay_out(&call->dst, slice->dst_is_column_major);
  return true;
}

/* A group is the cases of one dtype. */
static bool visit_cases(const struct sweep_options *options, case_visitor visit, void *context) {
  for (int number = 0; number < SLICE_CASES; number++) {
    const struct slice_case slice = slice_case(number);
    struct sweep_case next = {.group = (int)slice.dtype - CLX_BOOL,
                              .group_name = clx_dtype_name(slice.dtype),
                              .rep_count = options->rep_count ? options->rep_count : REP_COUNT,
                              .origin = &slice};
    if (!make_call(&next, &slice) || !visit(context, &next))
      return false;
  }
  return true;
}

/* The axes from fastest to slowest. */
static struct text layout_text(int rank, bool is_column_major, const char *separator) {
  int64_t order[SLICE_RANK] = {0};
  order_axes(order, rank, is_column_major);
  return join_numbers(order, rank, separator);
}

static void print_row(const struct sweep_case *row) {
  const struct slice_case *slice = row->origin;
  const int rank = slice->rank;
  printf("%s\t%s\t%s\t%s\t%s\t%s\t%s\n", row->group_name, join_numbers(slice->shape, rank, ",").chars,
         layout_text(rank, slice->src_is_column_major, ",").chars,
         join_numbers(slice->starts, rank, ",").chars, join_numbers(slice->limits, rank, ",").chars,
         join_numbers(slice->steps, rank, ",").chars,
         layout_text(rank, slice->dst_is_column_major, ",").chars);
}

static void describe(struct case_text *text, const struct sweep_case *row) {
  const struct slice_case *slice = row->origin;
  const int rank = slice->rank;
  text->headings[0] =
      format_text("==================== rep_count = %" PRId64 " dtype = %s", row->rep_count, row->group_name);
  text->headings[1] =
      format_text("in_shape = %s layout = {%s} out_layout = {%s}", list_text(slice->shape, rank).chars,
                  layout_text(rank, slice->src_is_column_major, ", ").chars,
                  layout_text(rank, slice->dst_is_column_major, ", ").chars);
  text->headings[2].chars[0] = '\0';
  text->label = format_text("slice %s to %s by %s", list_text(slice->starts, rank).chars,
                            list_text(slice->limits, rank).chars, list_text(slice->steps, rank).chars);
}

const struct suite slice_suite = {
    .name = "slice",
    .columns = "dtype\tshape\tlayout\tstarts\tlimits\tstrides\tdst_layout",
    .visit_cases = visit_cases,
    .print_row = print_row,
    .describe = describe,
};
