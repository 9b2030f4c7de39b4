/* Host scalars as elements. No device is needed. */
#include "draw.h"
#include "tensor/scalar.h"

#include <math.h>
#include <string.h>

/* An integer dtype takes a scalar exactly if converting there and back changes nothing. */
static bool is_exact(const struct element *value, clx_dtype from, clx_dtype to) {
  struct element there = {{0}};
  struct element back = {{0}};
  double real = 0;
  element_convert(&there, to, value, from);
  element_convert(&back, from, &there, to);
  element_convert(&real, CLX_F64, value, from);
  if (from == CLX_F64 && real == 0)
    return true;
  /* A saturated integer can round back to the float. */
  const bool is_saturated = from == CLX_F64 && there.words[0] % 2 == 1 && fabs(real) > 0x1p53;
  return !is_saturated && memcmp(value, &back, clx_dtype_size(from)) == 0;
}

static void scalars_convert_as_elements_do(void **state) {
  (void)state;
  uint64_t seed = test_seed();
  for (int round = test_rounds(200000); round > 0; round--) {
    const clx_dtype from = round % 2 ? CLX_F64 : CLX_I128;
    const clx_dtype to = (clx_dtype)(CLX_BOOL + random_below(&seed, CLX_C128));
    struct element value = {{0}};
    struct element expected = {{0}};
    struct wide bits = {0, 0};
    double real = 0;
    draw_data(&seed, &value, 1, from);
    memcpy(&real, &value, sizeof real);
    const clx_scalar scalar =
        from == CLX_F64 ? clx_float(real) : clx_int128((int64_t)value.words[1], value.words[0]);
    const clx_status status = cx_scalar_bits(&bits, scalar, to, "value");
    if (!dtype_is_float(to) && !is_exact(&value, from, to)) {
      assert_refused(status, "cannot hold exactly");
      continue;
    }
    assert_ok(status);
    element_convert(&expected, to, &value, from);
    assert_true(element_matches(&bits, &expected, to));
  }
}

static void refusals_show_the_value(void **state) {
  (void)state;
  struct wide bits;
  assert_refused(cx_scalar_bits(&bits, clx_int(-1), CLX_U64, "alpha"), "alpha is -1, which u64");
  assert_refused(cx_scalar_bits(&bits, clx_uint(UINT64_MAX), CLX_I64, "value"), "is 18446744073709551615,");
  assert_refused(cx_scalar_bits(&bits, clx_int128(1, 2), CLX_U64, "value"), "is 1 * 2^64 + 2,");
  assert_refused(cx_scalar_bits(&bits, clx_complex(1, -2), CLX_F32, "value"), "is 1-2i, which f32");
  assert_refused(cx_scalar_bits(&bits, clx_int(2), CLX_BOOL, "value"), "is 2, which bool");
  assert_refused(cx_scalar_bits(&bits, (clx_scalar){0}, CLX_F32, "value"), "value was not made by");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(scalars_convert_as_elements_do),
                                     cmocka_unit_test(refusals_show_the_value)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
