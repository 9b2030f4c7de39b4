/* The workloads suite. */
#include "suite.h"
#include "workloads.h"

#include <inttypes.h>
#include <stdio.h>

enum { SMALL_REP_COUNT = 1000, LARGE_REP_COUNT = 10 };

static bool make_input(const struct sweep_case *row, enum operand operand, void *memory) {
  return make_workload_input(row->origin, operand, memory);
}

static bool visit_cases(const struct sweep_options *options, case_visitor visit, void *context) {
  struct workload workload;
  for (int is_large = 0; is_large < 2; is_large++)
    for (int number = is_large; find_workload(&workload, number, 0); number += 2) {
      const int64_t usual = is_large ? LARGE_REP_COUNT : SMALL_REP_COUNT;
      const struct sweep_case next = {.group = is_large,
                                      .group_name = is_large ? "large" : "small",
                                      .rep_count = options->rep_count ? options->rep_count : usual,
                                      .call = workload.call,
                                      .make_input = make_input,
                                      .bytes = workload.bytes,
                                      .origin = &workload};
      if (!visit(context, &next))
        return false;
    }
  return true;
}

static struct text view_text(const clx_tensor *view) {
  return view->dtype
             ? format_text("%s%s", clx_dtype_name(view->dtype), list_text(view->shape, view->rank).chars)
             : format_text("-");
}

static void print_row(const struct sweep_case *row) {
  const struct workload *workload = row->origin;
  printf("%s\t%s\t%s\t%s\t%s\t%s\n", workload->name, row->group_name, clx_operation_name(row->call.operation),
         view_text(&row->call.dst).chars, view_text(&row->call.src).chars, view_text(&row->call.index).chars);
}

static void describe(struct case_text *text, const struct sweep_case *row) {
  const struct workload *workload = row->origin;
  *text = (struct case_text){
      .headings = {format_text("==================== rep_count = %" PRId64 " size = %s", row->rep_count,
                               row->group_name)},
      .label = format_text("%s %s", workload->name,
                           view_text(row->call.src.dtype ? &row->call.src : &row->call.dst).chars)};
}

const struct suite workload_suite = {
    .name = "workloads",
    .columns = "workload\tsize\toperation\tdst\tsrc\tindex",
    .visit_cases = visit_cases,
    .print_row = print_row,
    .describe = describe,
};
