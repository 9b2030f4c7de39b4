/* The views, against the elements that each should name. No device is needed. */
#include "draw.h"

#include <stdlib.h>
#include <string.h>

static clx_tensor dense(int rank, const int64_t *shape) {
  clx_tensor tensor;
  assert_ok(clx_tensor_wrap(&tensor, NULL, 0, CLX_F32, rank, shape, NULL));
  return tensor;
}

#define assert_names(view, ...) check_offsets(view, COUNT_OF(LIST(__VA_ARGS__)), LIST(__VA_ARGS__))
static void check_offsets(const clx_tensor *view, int count, const int64_t *offsets) {
  assert_int_equal(element_count(view), count);
  for (int at = 0; at < count; at++)
    assert_int_equal(offset_at(view, at), offsets[at]);
}

/* Python's rule, by trying each coordinate in the order of the step. */
static int python_slice(int64_t *taken, int64_t extent, int64_t start, int64_t stop, int64_t step) {
  start += start < 0 ? extent : 0;
  stop += stop < 0 ? extent : 0;
  int count = 0;
  for (int64_t tried = 0; tried < extent; tried++) {
    const int64_t at = step > 0 ? tried : extent - 1 - tried;
    const bool is_inside = step > 0 ? at >= start && at < stop : at <= start && at > stop;
    if (is_inside && (count == 0 || at - taken[count - 1] == step))
      taken[count++] = at;
  }
  return count;
}

static void slices_are_pythons(void **state) {
  (void)state;
  static const int64_t bounds[] = {INT64_MIN, -9, -8, -7, -6, -3, -2, -1, 0, 1, 2, 5, 6, 7, 8, INT64_MAX};
  static const int64_t steps[] = {INT64_MIN, -7, -3, -2, -1, 1, 2, 3, 7, INT64_MAX};
  for (int64_t extent = 0; extent < 8; extent++)
    for (int pair = 0; pair < COUNT_OF(bounds) * COUNT_OF(bounds); pair++)
      for (int at = 0; at < COUNT_OF(steps); at++) {
        const int64_t start = bounds[pair / COUNT_OF(bounds)];
        const int64_t stop = bounds[pair % COUNT_OF(bounds)];
        int64_t taken[8] = {0};
        clx_tensor view = dense(1, &extent);
        assert_ok(clx_slice(&view, &view, -1, start, stop, steps[at]));
        check_offsets(&view, python_slice(taken, extent, start, stop, steps[at]), taken);
      }
}

static void each_view_names_its_elements(void **state) {
  (void)state;
  const clx_tensor matrix = dense(SHAPE(2, 3));
  clx_tensor view;
  assert_ok(clx_permute(&view, &matrix, (int[]){-1, 0}));
  assert_names(&view, 0, 3, 1, 4, 2, 5);
  assert_ok(clx_flip(&view, &matrix, 1));
  assert_names(&view, 2, 1, 0, 5, 4, 3);
  assert_ok(clx_select(&view, &view, 0, -1));
  assert_names(&view, 5, 4, 3);
  assert_ok(clx_broadcast(&view, &view, SHAPE(2, 3)));
  assert_names(&view, 5, 4, 3, 5, 4, 3);
  assert_ok(clx_diagonal(&view, &matrix, 1, 0, 1));
  assert_names(&view, 1, 5);
  assert_ok(clx_diagonal(&view, &matrix, 1, 1, 0));
  assert_names(&view, 3);
  assert_ok(clx_diagonal(&view, &matrix, INT64_MIN, 0, 1));
  assert_int_equal(element_count(&view), 0);
  assert_ok(clx_unfold(&view, &matrix, 1, 2, 1));
  assert_names(&view, 0, 1, 1, 2, 3, 4, 4, 5);
  assert_ok(clx_unfold(&view, &matrix, 1, 1, 2));
  assert_names(&view, 0, 2, 3, 5);
  view = dense(SHAPE(2, 2, 3));
  assert_ok(clx_diagonal(&view, &view, 0, 0, 2));
  assert_names(&view, 0, 7, 3, 10);
}

/* The only strides that could work are the steps from the first element. */
static bool has_strides(const clx_tensor *tensor, int rank, const int64_t *shape) {
  const clx_tensor positions = dense(rank, shape);
  clx_tensor candidate = positions;
  candidate.offset = tensor->offset;
  for (int axis = 0; axis < rank; axis++)
    candidate.strides[axis] =
        shape[axis] > 1 ? offset_at(tensor, positions.strides[axis]) - tensor->offset : 0;
  for (int64_t at = 0; at < element_count(tensor); at++)
    if (offset_at(&candidate, at) != offset_at(tensor, at))
      return false;
  return true;
}

static void reshape_works_exactly_where_strides_exist(void **state) {
  (void)state;
  uint64_t seed = test_seed();
  int refused = 0;
  const int rounds = test_rounds(5000);
  for (int round = 0; round < rounds; round++) {
    const clx_tensor tensor =
        draw_call(&seed, (struct recipe){CLX_OP_COPY, CLX_U8, CLX_U8, 300, CLX_ASSIGN}).src;
    int64_t shape[4] = {1, 1, 1, element_count(&tensor)};
    for (int64_t factor = 2; factor <= shape[3]; factor++)
      while (shape[3] % factor == 0 && random_below(&seed, 3)) {
        shape[random_below(&seed, 3)] *= factor;
        shape[3] /= factor;
      }
    clx_tensor view = tensor;
    const clx_status status = clx_reshape(&view, &view, 4, LIST(shape[0], shape[1], shape[2], -1));
    if (shape[3] && !has_strides(&tensor, 4, shape)) {
      assert_refused(status, "would need a copy");
      assert_memory_equal(&view, &tensor, sizeof view);
      refused++;
      continue;
    }
    assert_ok(status);
    assert_memory_equal(view.shape, shape, sizeof shape);
    for (int64_t at = 0; at < element_count(&tensor); at++)
      assert_int_equal(offset_at(&view, at), offset_at(&tensor, at));
  }
  assert_in_range(refused, rounds / 20, rounds - rounds / 20);
}

static void bad_views_are_refused(void **state) {
  (void)state;
  const clx_tensor matrix = dense(SHAPE(2, 3));
  const clx_tensor deepest = dense(SHAPE(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1));
  clx_tensor view = matrix;
  assert_refused(clx_slice(&view, &matrix, 2, 0, 1, 1), "clx_slice: dim is 2, but tensor has rank 2");
  assert_refused(clx_slice(&view, &matrix, 0, 0, 1, 0), "step is 0");
  assert_refused(clx_slice(NULL, &matrix, 0, 0, 1, 1), "view is NULL");
  assert_refused(clx_flip(&view, &(clx_tensor){0}, 0), "tensor has dtype 0");
  assert_refused(clx_permute(&view, &matrix, (int[]){1, -1}), "names dim 1 twice");
  assert_refused(clx_broadcast(&view, &matrix, SHAPE(4, 3)), "(2, 3), which does not broadcast to (4, 3)");
  assert_refused(clx_broadcast(&view, &matrix, SHAPE(3)), "rank is 1, but tensor has rank 2");
  assert_refused(clx_broadcast(&view, &matrix, SHAPE(INT64_MAX, 2, 3)), "2^63 or more");
  assert_refused(clx_select(&view, &matrix, 1, -4), "index is -4, outside an extent of 3");
  assert_refused(clx_diagonal(&view, &matrix, 0, 1, -1), "both 1");
  assert_refused(clx_unfold(&view, &matrix, 1, 4, 1), "size is 4, but dim 1 has extent 3");
  assert_refused(clx_unfold(&view, &matrix, 1, 1, 0), "step is 0");
  assert_refused(clx_unfold(&view, &deepest, 0, 1, 1), "rank 16");
  assert_refused(clx_reshape(&view, &matrix, SHAPE(4, -1)), "(4, -1), but tensor has 6 elements");
  assert_refused(clx_reshape(&view, &matrix, SHAPE(-1, -1)), "-1 on both");
  assert_refused(clx_reshape(&view, &matrix, 17, deepest.shape), "rank 17");
  assert_refused(clx_tensor_wrap(&view, NULL, 0, CLX_U8, SHAPE(-1), NULL), "negative extent, -1");
  assert_refused(clx_tensor_wrap(&view, NULL, 0, CLX_U8, 1, NULL, NULL), "shape is NULL");
  assert_refused(clx_tensor_wrap(&view, NULL, 0, CLX_U8, SHAPE(2), LIST(INT64_MIN)), "reaches past 2^60");
  assert_refused(clx_tensor_wrap(&view, NULL, INT64_MAX, CLX_U8, SHAPE(2), NULL), "reaches past 2^60");
  assert_memory_equal(&view, &matrix, sizeof view);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(slices_are_pythons),
      cmocka_unit_test(each_view_names_its_elements),
      cmocka_unit_test(reshape_works_exactly_where_strides_exist),
      cmocka_unit_test(bad_views_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
