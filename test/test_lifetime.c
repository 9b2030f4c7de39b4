/* What may be released while work is in flight, and memory that must stay flat. */
#include "device.h"

#include <inttypes.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void give_buffers(clx_runtime *rt, struct call *call) {
  for (clx_tensor *view = call->views; view < call->views + OPERANDS; view++) {
    const int64_t bytes = view_room(view) * (int64_t)clx_dtype_size(view->dtype);
    clx_tensor made = {0};
    if (view->dtype) {
      char *zeros = allocate(bytes);
      assert_ok(clx_tensor_create(rt, &made, CLX_U8, 1, &bytes));
      assert_ok(clx_write(rt, &made, zeros));
      free(zeros);
    }
    view->buffer = made.buffer;
  }
}

static void *read_view(clx_runtime *rt, const clx_tensor *view) {
  void *host = allocate(element_count(view) * (int64_t)clx_dtype_size(view->dtype));
  assert_ok(clx_read(rt, host, view));
  return host;
}

/* Returns the result, of a call that begins only after its inputs have been released, or of one that has
 * them. */
static void *result_of(clx_runtime *rt, struct call call, bool releases_early) {
  give_buffers(rt, &call);
  clx_tensor *output = call.dst.dtype ? &call.dst : &call.total;
  for (int at = SRC; at < TOTAL; at += WEIGHTS - SRC)
    if (call.views[at].dtype) {
      const clx_tensor all = view_of(&call.views[at], 0, SHAPE(view_room(&call.views[at])), NULL);
      assert_ok(clx_fill(rt, &all, clx_int(1)));
    }
  cl_event gate = clCreateUserEvent(context_of(rt), NULL);
  assert_false(clEnqueueBarrierWithWaitList(clx_runtime_queue(rt), 1, &gate, NULL));
  const clx_status status = library_call(rt, &call);
  for (clx_tensor *view = call.views; releases_early && view < call.views + OPERANDS; view++)
    if (view != output)
      clx_tensor_release(view);
  assert_false(clSetUserEventStatus(gate, CL_COMPLETE));
  assert_false(clReleaseEvent(gate));
  assert_ok(status);
  assert_in_range(clx_sync(rt), CLX_OK, CLX_ERROR_CAPACITY);
  void *result = read_view(rt, output);
  for (clx_tensor *view = call.views; view < call.views + OPERANDS; view++)
    clx_tensor_release(view);
  return result;
}

static void buffers_may_be_released_straight_after_a_call(void **state) {
  uint64_t seed = test_seed();
  for (int number = 0; number < 3 * OPERATION_COUNT; number++) {
    const struct call call =
        draw_usual_call(*state, &seed, number, number < OPERATION_COUNT ? 1000000 : 1000);
    const clx_tensor *output = call.dst.dtype ? &call.dst : &call.total;
    void *results[] = {result_of(*state, call, false), result_of(*state, call, true)};
    assert_memory_equal(results[0], results[1],
                        (size_t)element_count(output) * clx_dtype_size(output->dtype));
    free(results[0]);
    free(results[1]);
  }
}

static void a_runtime_may_be_destroyed_with_work_in_flight(void **state) {
  enum { COUNT = 1 << 20, FLIPS = 21 };
  const clx_tensor all = iota(*state, CLX_F32, SHAPE(COUNT));
  const clx_tensor ends = view_of(&all, 0, SHAPE(2), LIST(COUNT - 1));
  const clx_tensor flipped = view_of(&all, COUNT - 1, SHAPE(COUNT), LIST(-1));
  clx_runtime *rt = share_with(*state, (clx_options){0});
  for (int round = 0; round < FLIPS; round++)
    assert_ok(clx_copy(rt, &all, &flipped));
  clx_runtime_destroy(rt);
  assert_holds(*state, &ends, COUNT - 1, 0);
}

/* The driver's share is in it too. */
static int64_t heap_bytes(void) {
  const struct mallinfo2 heap = mallinfo2();
  return (int64_t)(heap.uordblks + heap.hblkhd);
}

/* A driver's thread may free the last buffers a little after the wait for their commands has returned. */
static void check_flat(int64_t before, int count, const char *what) {
  enum { SLACK_BYTES = 256 << 10, MOST_NAPS = 200, NAP_NANOSECONDS = 10000000 };
  for (int naps = 0; naps < MOST_NAPS && heap_bytes() - before >= SLACK_BYTES; naps++)
    nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
  const int64_t growth = heap_bytes() - before;
  print_message("%d %s grew a heap of %" PRId64 " bytes by %" PRId64 "\n", count, what, before, growth);
  assert_true(growth < SLACK_BYTES);
}

static void make_calls(clx_runtime *rt, uint64_t *seed, const clx_tensor rooms[OPERANDS], int count) {
  for (int number = 0; number < count; number++) {
    struct call call = draw_usual_call(rt, seed, number, 60);
    for (int at = 0; at < OPERANDS; at++)
      call.views[at].buffer = rooms[at == SRC && number % 7 == 0 ? DST : at].buffer;
    assert_ok(library_call(rt, &call));
    if (number % 1000 == 999 || number + 1 == count)
      assert_in_range(clx_sync(rt), CLX_OK, CLX_ERROR_CAPACITY);
  }
}

/* The first calls meet every program. */
static void calls_of_ever_new_shapes_leave_memory_flat(void **state) {
  const int count = test_rounds(100000);
  uint64_t seed = test_seed();
  clx_tensor rooms[OPERANDS];
  for (int at = 0; at < OPERANDS; at++)
    rooms[at] = tensor_of(*state, CLX_C128, SHAPE(1 << 16), NULL);
  make_calls(*state, &seed, rooms, 30000);
  const int64_t before = heap_bytes();
  make_calls(*state, &seed, rooms, count);
  check_flat(before, count, "calls");
}

static void make_runtimes(clx_runtime *parent, int count) {
  for (int round = 0; round < count; round++) {
    clx_runtime *rt = NULL;
    clx_tensor all;
    clx_tensor flipped;
    assert_ok(parent ? clx_runtime_share(parent, NULL, NULL, &rt) : clx_runtime_create(NULL, NULL, &rt));
    assert_ok(clx_tensor_create(rt, &all, CLX_F32, SHAPE(1 << 20)));
    assert_ok(clx_flip(&flipped, &all, 0));
    assert_ok(clx_copy(rt, &all, &flipped));
    clx_tensor_release(&all);
    clx_runtime_destroy(rt);
  }
}

static void runtimes_leave_memory_flat(void **state) {
  const int count = test_rounds(20);
  make_runtimes(*state, 5);
  const int64_t before = heap_bytes();
  make_runtimes(*state, count);
  check_flat(before, count, *state ? "shared runtimes" : "runtimes");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      DEVICE_TEST(buffers_may_be_released_straight_after_a_call),
      DEVICE_TEST(a_runtime_may_be_destroyed_with_work_in_flight),
      DEVICE_TEST(calls_of_ever_new_shapes_leave_memory_flat),
      DEVICE_TEST(runtimes_leave_memory_flat),
  };
  /* While any context lives, PoCL's compiler keeps some of each program that it has loaded. */
  const struct CMUnitTest alone[] = {cmocka_unit_test(runtimes_leave_memory_flat)};
  return cmocka_run_group_tests(alone, NULL, NULL) +
         cmocka_run_group_tests(tests, open_runtime, close_runtime);
}
