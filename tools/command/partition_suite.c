/* The partition suite: clx_is_partitioned on x[i] = i, and on arrays with one violation planted. */
#include "suite.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { REP_COUNT = 20, LEAST_POWER = 16, POWER_STEP = 4, QUICK_POWER = 24, FULL_POWER = 28 };

static const clx_dtype dtypes[] = {CLX_I8, CLX_I16, CLX_I32, CLX_I64, CLX_I128, CLX_F32, CLX_F64};
static const double places[] = {1, 0.5, 0.01};

struct partition_case {
  clx_dtype dtype;
  int64_t elements;
  double mismatch_at;
  bool is_planted; /* all are 0 and pass, but for one that is 1 */
};

/* A false that is last would be no violation. */
static int64_t mismatch_of(const struct partition_case *row) {
  const int64_t last = row->elements - 1 - row->is_planted;
  const int64_t position = (int64_t)((double)row->elements * row->mismatch_at);
  return position < last ? position : last;
}

static bool make_input(const struct sweep_case *sweep_case, enum operand operand, void *memory) {
  const struct partition_case *row = sweep_case->origin;
  const int64_t size = (int64_t)clx_dtype_size(row->dtype);
  (void)operand;
  if (row->is_planted) {
    memset(memory, 0, (size_t)(row->elements * size));
    element_convert((char *)memory + mismatch_of(row) * size, row->dtype, &(int64_t){1}, CLX_I64);
  }
  for (int64_t at = 0; at < row->elements && !row->is_planted; at++)
    element_convert((char *)memory + at * size, row->dtype, &at, CLX_I64);
  return true;
}

/* Up to the first violation. A type that wraps has one at its least value, unless that is the pivot. */
static int64_t elements_read(const struct partition_case *row) {
  const size_t size = clx_dtype_size(row->dtype);
  const int64_t wrap = size <= 2 ? INT64_C(1) << (8 * size - 1) : 0;
  if (row->is_planted)
    return mismatch_of(row) + 2;
  return wrap && mismatch_of(row) % (2 * wrap) != wrap ? wrap + 1 : row->elements;
}

static bool visit_case(const struct partition_case *row, const struct sweep_options *options,
                       case_visitor visit, void *context) {
  const struct text group =
      format_text("%s%s", clx_dtype_name(row->dtype), row->is_planted ? " planted" : "");
  struct sweep_case next = {
      .group = (int)(row->dtype - CLX_BOOL) + row->is_planted * CLX_C128,
      .group_name = group.chars,
      .rep_count = options->rep_count ? options->rep_count : REP_COUNT,
      .call = {.operation = CLX_OP_IS_PARTITIONED,
               .src = {.dtype = row->dtype, .rank = 1, .shape = {row->elements}, .strides = {1}},
               .total = {.dtype = CLX_BOOL},
               .comparison = CLX_LT},
      .make_input = make_input,
      .bytes = (double)elements_read(row) * (double)clx_dtype_size(row->dtype),
      .origin = row};
  const clx_dtype pivot_dtype = dtype_is_float(row->dtype) ? CLX_F64 : CLX_I128;
  struct element own;
  struct element pivot;
  element_convert(&own, row->dtype, &(int64_t){row->is_planted ? 1 : mismatch_of(row)}, CLX_I64);
  element_convert(&pivot, pivot_dtype, &own, row->dtype);
  set_call_pivot(&next.call, &pivot, pivot_dtype);
  return visit(context, &next);
}

static bool visit_cases(const struct sweep_options *options, case_visitor visit, void *context) {
  for (int is_planted = 0; is_planted < 2; is_planted++)
    for (size_t dtype = 0; dtype < sizeof dtypes / sizeof *dtypes; dtype++)
      for (size_t place = 0; place < sizeof places / sizeof *places; place++)
        for (int power = LEAST_POWER; power <= (options->is_full ? FULL_POWER : QUICK_POWER);
             power += POWER_STEP)
          if (!visit_case(
                  &(struct partition_case){dtypes[dtype], INT64_C(1) << power, places[place], is_planted},
                  options, visit, context))
            return false;
  return true;
}

static void print_row(const struct sweep_case *sweep_case) {
  const struct partition_case *row = sweep_case->origin;
  printf("%s\t%" PRId64 "\t%g\t%s\n", clx_dtype_name(row->dtype), row->elements, row->mismatch_at,
         row->is_planted ? "planted" : "iota");
}

static void describe(struct case_text *text, const struct sweep_case *sweep_case) {
  const struct partition_case *row = sweep_case->origin;
  *text =
      (struct case_text){.headings = {format_text("==================== rep_count = %" PRId64 " dtype = %s",
                                                  sweep_case->rep_count, sweep_case->group_name)},
                         .label = format_text("is_partitioned elements = %" PRId64 " mismatch_at = %g",
                                              row->elements, row->mismatch_at)};
}

const struct suite partition_suite = {
    .name = "partition",
    .columns = "dtype\telements\tmismatch_at\tdata",
    .visit_cases = visit_cases,
    .print_row = print_row,
    .describe = describe,
};
