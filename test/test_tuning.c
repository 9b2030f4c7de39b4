/* Explanations, forced geometries and tuning files. */
#include "runtime/runtime.h"
#include "scratch_folder.h"

#include <stdlib.h>
#include <string.h>

static const char TRANSPOSED[] = "copy/transposed/mid/4";

/* A transposition of that class, under a new runtime of the GPU family. */
static clx_explanation explain_with(clx_runtime *parent, clx_options options) {
  clx_tensor dst;
  clx_tensor src;
  clx_explanation explanation = {.size = sizeof explanation};
  options.family = CLX_FAMILY_GPU;
  clx_runtime *rt = share_with(parent, in_folder(options));
  assert_ok(clx_tensor_wrap(&dst, NULL, 0, CLX_F32, SHAPE(300, 500), NULL));
  assert_ok(clx_tensor_wrap(&src, NULL, 0, CLX_F32, SHAPE(300, 500), LIST(1, 300)));
  assert_ok(clx_explain(rt, &explanation, CLX_OP_COPY, &dst, &src, 0, NULL));
  clx_runtime_destroy(rt);
  return explanation;
}

static clx_runtime *gpu_runtime(clx_runtime *parent) {
  return share_with(parent, in_folder((clx_options){.family = CLX_FAMILY_GPU}));
}

static void an_explanation_tells_what_the_call_does(void **state) {
  clx_runtime *rt = share_with(*state, in_folder((clx_options){0}));
  uint64_t seed = test_seed();
  for (int round = test_rounds(300); round > 0; round--) {
    const struct recipe recipe = {(clx_operation)(1 << round % 6), CLX_F32, CLX_F32, test_size(5000),
                                  CLX_ASSIGN};
    const struct call call = draw_call(&seed, recipe);
    const clx_stats before = stats_of(rt);
    clx_explanation explanation = {.size = sizeof explanation};
    assert_ok(clx_explain(rt, &explanation, call.operation, &call.dst, &call.src, call.dim, &call.index));
    assert_int_equal(stats_of(rt).launches + stats_of(rt).builds, before.launches + before.builds);
    check_call(rt, &seed, call, APART);
    assert_string_equal(explanation.strategy, stats_of(rt).strategy);
    assert_int_equal(explanation.launches, stats_of(rt).launches - before.launches);
    assert_non_null(
        strstr(explanation.text, explanation.launches ? explanation.layout_class : "nothing to move"));
  }
  clx_runtime_destroy(rt);
}

static void an_explanation_sees_overlap_and_bad_arguments(void **state) {
  const clx_tensor dst = iota(*state, CLX_F32, SHAPE(6, 6));
  const clx_tensor src = view_of(&dst, 0, SHAPE(6, 6), LIST(1, 6));
  clx_explanation explanation = {.size = sizeof explanation};
  assert_ok(clx_explain(*state, &explanation, CLX_OP_COPY, &dst, &src, 0, NULL));
  assert_int_equal(explanation.scratch_bytes, 6 * 6 * 4);
  assert_string_equal(explanation.layout_class, "copy/transposed/small/4");
  assert_refused(clx_explain(*state, &explanation, CLX_OP_INDEX_ADD, &dst, &src, 0, NULL), "index is NULL");
  assert_refused(clx_explain(*state, &explanation, (clx_operation)3, &dst, &src, 0, NULL),
                 "0x3, which is no");
}

static void options_force_a_geometry(void **state) {
  const clx_explanation planned = explain_with(*state, (clx_options){0});
  assert_string_equal(planned.layout_class, TRANSPOSED);
  assert_string_equal(planned.strategy, "staged");
  assert_int_equal(planned.choice, CLX_CHOICE_PLANNED);
  assert_true(explain_with(*state, (clx_options){.tile_scale = -2}).tile < planned.tile);
  const clx_explanation forced = explain_with(*state, (clx_options){.strategy = "direct", .work_group = 24});
  assert_string_equal(forced.strategy, "direct");
  assert_int_equal(forced.work_group, 24);
  assert_int_equal(forced.choice, CLX_CHOICE_FORCED);
}

static void stored_geometries_are_found_and_merged(void **state) {
  clx_runtime *rt = gpu_runtime(*state);
  assert_ok(clx_store_tuning(rt, &(clx_tuned){TRANSPOSED, "direct", 16, 1}, 1));
  assert_ok(clx_store_tuning(rt, &(clx_tuned){"fill/long-rows/large/2", NULL, 32, 0}, 1));
  assert_refused(clx_store_tuning(rt, (clx_tuned[]){{TRANSPOSED, NULL, 0, 0}, {"copy/odd", NULL, 0, 0}}, 2),
                 "no class");
  assert_refused(clx_store_tuning(rt, &(clx_tuned){TRANSPOSED, "bands", 0, 0}, 1), "of the cpu family");
  const clx_explanation tuned = explain_with(*state, (clx_options){0});
  assert_int_equal(tuned.choice, CLX_CHOICE_TUNED);
  assert_string_equal(tuned.strategy, "direct");
  assert_int_equal(tuned.work_group, 16);
  assert_string_equal(explain_with(*state, (clx_options){.ignores_tuning = true}).strategy, "staged");
  assert_string_equal(explain_with(*state, (clx_options){.work_group = 8}).strategy, "staged");

  assert_ok(clx_store_tuning(rt, &(clx_tuned){TRANSPOSED, "picks", 16, 0}, 1));
  assert_int_equal(explain_with(*state, (clx_options){0}).choice, CLX_CHOICE_PLANNED);
  clx_runtime_destroy(rt);
}

/* The text of a version 1 file, whose %s are the device and the driver. */
static clx_choice choice_under(clx_runtime *rt, const char *format) {
  char text[2048];
  const char *driver = strstr(format, "%s");
  const char *rest = driver ? strstr(driver + 2, "%s") : NULL;
  if (rest)
    snprintf(text, sizeof text, "%.*s%s%.*s%s%s", (int)(driver - format), format, rt->identity.device,
             (int)(rest - driver - 2), driver + 2, rt->identity.driver, rest + 2);
  write_whole(clx_tuning_file(rt), rest ? text : format, strlen(rest ? text : format));
  return explain_with(rt, (clx_options){0}).choice;
}

#define HEADER "clindex tuning 1\ndevice %s\ndriver %s\nfamily gpu\n"
#define ENTRY "copy/transposed/mid/4 direct 16 0\n"

static void files_are_read_as_editors_save_them(void **state) {
  clx_runtime *rt = gpu_runtime(*state);
  assert_int_equal(choice_under(rt, HEADER ENTRY "end\n"), CLX_CHOICE_TUNED);
  assert_int_equal(
      choice_under(rt, "\xef\xbb\xbf"
                       "Clindex  Tuning 1\r\n\r\nDEVICE %s \r\n driver\t%s\r\nfamily GPU\r\n# note\r\n"
                       "Copy/Transposed/Mid/4\tDirect  16 +0 \r\nEND"),
      CLX_CHOICE_TUNED);
  assert_null(strstr(logged(), "warning"));
  clx_runtime_destroy(rt);
}

static void damaged_and_foreign_files_are_logged_and_ignored(void **state) {
  static const char *const files[][2] = {
      {"", "line 0: it does not begin"},
      {"\xff\xfe"
       "c",
       "line 1: it does not begin"},
      {"clindex tuning 2\n", "its version is 2"},
      {"clindex tuning 1\ndevice %s 2\ndriver %s\nfamily gpu\n" ENTRY "end\n",
       "line 2: it is for another device"},
      {"clindex tuning 1\ndevice %s\ndriver %s.1\nfamily gpu\n" ENTRY "end\n",
       "line 3: it is for another driver"},
      {HEADER ENTRY, "stops before"},
      {HEADER ENTRY "end\n" ENTRY, "line 7: more follows"},
      {HEADER ENTRY "fill/long-rows/mid/4 - 1x 0\nend\n", "line 6: the work-group size is \"1x\""},
      {HEADER ENTRY "fill/long-rows/mid/4 - 99999 0\nend\n", "the device allows"},
      {HEADER ENTRY "fill/long-rows/mid/4 - 0 64\nend\n", "the tile scale is 64"},
      {HEADER ENTRY "fill/long-rows/mid/4 quick 0 0\nend\n", "no strategy \"quick\""},
      {HEADER ENTRY "fill/long-rows/mid/3 - 0 0\nend\n", "no class"},
  };
  clx_runtime *rt = gpu_runtime(*state);
  assert_refused(clx_sync(NULL), "rt is NULL");
  for (int at = 0; at < COUNT_OF(files); at++) {
    assert_int_equal(choice_under(rt, files[at][0]), CLX_CHOICE_PLANNED);
    if (!strstr(logged(), files[at][1]) || !strstr(logged(), clx_tuning_file(rt)))
      fail_msg("the log is \"%s\", without \"%s\"", logged(), files[at][1]);
  }
  assert_string_equal(clx_error_message(), "clx_sync: rt is NULL");
  clx_runtime_destroy(rt);
}

static void a_later_file_is_not_overwritten(void **state) {
  static const char later[] = "clindex tuning 2\n";
  clx_runtime *rt = gpu_runtime(*state);
  size_t bytes = 0;
  write_whole(clx_tuning_file(rt), later, strlen(later));
  assert_fails(clx_store_tuning(rt, NULL, 0), CLX_ERROR_FILE, "later version");
  char *content = read_whole(clx_tuning_file(rt), &bytes);
  assert_string_equal(content, later);
  free(content);
  clx_runtime_destroy(rt);
  rt = share_with(*state, in_folder((clx_options){.cache_dir = "/dev/null/clindex"}));
  assert_fails(clx_store_tuning(rt, NULL, 0), CLX_ERROR_FILE, "/dev/null/clindex/tuning-");
  clx_runtime_destroy(rt);
}

static void tuning_never_changes_a_result(void **state) {
  uint64_t seed = test_seed();
  int tuned = 0;
  clx_runtime *writer = share_with(*state, in_folder((clx_options){0}));
  for (int round = test_rounds(200); round > 0; round--) {
    const struct recipe recipe = {(clx_operation)(1 << round % 6), CLX_F32, CLX_F32, test_size(30000),
                                  CLX_ASSIGN};
    const struct call call = draw_call(&seed, recipe);
    const int strategy = (int)random_below(&seed, 10);
    clx_explanation plan = {.size = sizeof plan};
    assert_ok(clx_explain(writer, &plan, call.operation, &call.dst, &call.src, call.dim, &call.index));
    if (plan.launches == 0)
      continue;
    const clx_tuned entry = {
        plan.layout_class, clx_strategy_family(strategy) == plan.family ? clx_strategy_name(strategy) : NULL,
        plan.family == CLX_FAMILY_GPU ? 37 : 0, 1 - (int)random_below(&seed, 4)};
    assert_ok(clx_store_tuning(writer, &entry, 1));
    clx_runtime *rt = share_with(*state, in_folder((clx_options){0}));
    assert_ok(clx_explain(rt, &plan, call.operation, &call.dst, &call.src, call.dim, &call.index));
    tuned += plan.choice == CLX_CHOICE_TUNED;
    check_call(rt, &seed, call, APART);
    clx_runtime_destroy(rt);
  }
  clx_runtime_destroy(writer);
  assert_true(tuned >= test_rounds(200) / 3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FOLDER_TEST(an_explanation_tells_what_the_call_does),
      FOLDER_TEST(an_explanation_sees_overlap_and_bad_arguments),
      FOLDER_TEST(options_force_a_geometry),
      FOLDER_TEST(stored_geometries_are_found_and_merged),
      FOLDER_TEST(files_are_read_as_editors_save_them),
      FOLDER_TEST(damaged_and_foreign_files_are_logged_and_ignored),
      FOLDER_TEST(a_later_file_is_not_overwritten),
      FOLDER_TEST(tuning_never_changes_a_result),
  };
  return cmocka_run_group_tests(tests, open_runtime, close_runtime);
}
