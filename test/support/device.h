/* What tests on a device share. Without a device they fail. */
#ifndef CLINDEX_TEST_DEVICE_H
#define CLINDEX_TEST_DEVICE_H

#include "draw.h"

/* cmocka's group set-up and teardown: the state is a runtime. */
int open_runtime(void **state);
int close_runtime(void **state);

/* Teardown of one test: releases what `keep` was given. */
int release_kept(void **state);
#define DEVICE_TEST(function) cmocka_unit_test_teardown(function, release_kept)
clx_tensor keep(clx_tensor tensor);

/* NULL if the device has none. */
cl_command_queue out_of_order_queue(const clx_runtime *rt);

/* Shares rt's programs. With CLINDEX_TEST_OUT_OF_ORDER set, its queue is out of order. */
clx_runtime *share_with(clx_runtime *rt, clx_options options);

cl_context context_of(const clx_runtime *rt);
cl_device_id device_of(const clx_runtime *rt);
clx_stats stats_of(clx_runtime *rt);

/* A kept, dense tensor of these values, or of zeros for NULL. */
clx_tensor tensor_of(clx_runtime *rt, clx_dtype dtype, int rank, const int64_t *shape, const double *values);
clx_tensor iota(clx_runtime *rt, clx_dtype dtype, int rank, const int64_t *shape);
#define VALUES(...) ((double[]){__VA_ARGS__})
#define VECTOR(rt, dtype, ...) tensor_of(rt, dtype, SHAPE(COUNT_OF(VALUES(__VA_ARGS__))), VALUES(__VA_ARGS__))

/* Another view of the same buffer. */
clx_tensor view_of(const clx_tensor *tensor, int64_t offset, int rank, const int64_t *shape,
                   const int64_t *strides);

#define assert_holds(rt, tensor, ...)                                                                        \
  check_values(rt, tensor, COUNT_OF(VALUES(__VA_ARGS__)), VALUES(__VA_ARGS__))
void check_values(clx_runtime *rt, const clx_tensor *tensor, int64_t count, const double *values);

/* Whether the call has so many axes that the GPU family may build another program for it. */
bool needs_rare_program(clx_runtime *rt, const struct call *call);

/* Each of these costs more compilations, so few dtypes get them, and with CLINDEX_TEST_COMMON set none does.
 */
enum rarity { MANY_AXES, WIDE_OFFSETS, ODD_WORK_GROUP };
bool affords(enum rarity rarity, clx_dtype dtype);

/* A call of usual_recipe that needs no such program, and names some elements. */
struct call draw_usual_call(clx_runtime *rt, uint64_t *seed, int number, int64_t most);

/* Pretends to have other cores, caches and local memory, so that small tensors take the paths of large ones.
 */
struct limits;
void draw_limits(uint64_t *seed, clx_runtime *rt, const struct limits *real, clx_dtype dtype);

/* A bit for each operand after dst that lies in dst's buffer. */
enum aliasing { APART = 0, SRC_IN_DST = 1, INDEX_IN_DST = 2, ALL_IN_DST = (1 << (OPERANDS - 1)) - 1 };

/* These may be added. FENCED: each view is apart, in a buffer with no element or access to spare, beside
 * pages that fault; and indices, offsets and masks may hold any bits. CROWDED: other threads' calls may have
 * deferred errors. */
enum { FENCED = ALL_IN_DST + 1, CROWDED = 2 * FENCED };

/* Runs a call on random data, and compares all of the outputs' buffers and the deferred error with the
 * reference. */
void check_call(clx_runtime *rt, uint64_t *seed, struct call call, unsigned setting);

#endif
