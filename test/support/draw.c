#include "draw.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool one_in(uint64_t *seed, int64_t count) {
  return random_below(seed, count) == 0;
}

int64_t offset_at(const clx_tensor *view, int64_t position) {
  int64_t offset = view->offset;
  for (int axis = view->rank - 1; axis >= 0; position /= view->shape[axis--])
    offset += position % view->shape[axis] * view->strides[axis];
  return offset;
}

int64_t view_room(const clx_tensor *view) {
  return view_end(view) + GUARD;
}

static int64_t draw_extent(uint64_t *seed, int64_t most) {
  static const int64_t extents[] = {1,  1,  2,  3,  4,  5,  7,   8,   13,   16,  17,
                                    20, 31, 32, 40, 64, 67, 128, 257, 1031, 4099};
  if (one_in(seed, 80))
    return 0;
  const int64_t extent = extents[random_below(seed, COUNT_OF(extents))];
  return extent <= most ? extent : 1 + random_below(seed, most);
}

/* Half of the views are dense, and half of those in the usual order, so that fast paths get their turn. */
static void draw_strides(uint64_t *seed, clx_tensor *view, bool may_repeat) {
  const bool is_plain = one_in(seed, 2);
  const bool is_shuffled = one_in(seed, 2);
  int order[CLX_MAX_RANK] = {0};
  for (int axis = 0; axis < view->rank; axis++) {
    const int64_t other = is_shuffled ? random_below(seed, axis + 1) : axis;
    order[axis] = order[other];
    order[other] = axis;
  }
  int64_t stride = !is_plain && one_in(seed, 4) ? 2 : 1;
  view->offset = GUARD + random_below(seed, 16);
  for (int at = view->rank - 1; at >= 0; at--) {
    const int axis = order[at];
    const int64_t extent = view->shape[axis] ? view->shape[axis] : 1;
    const bool is_flipped = !is_plain && one_in(seed, 4);
    view->strides[axis] = may_repeat && !is_plain && one_in(seed, 6) ? 0 : is_flipped ? -stride : stride;
    view->offset += view->strides[axis] < 0 ? (extent - 1) * stride : 0;
    stride = stride * extent + (!is_plain && one_in(seed, 3) ? random_below(seed, 5) : 0);
  }
}

static void draw_shape(uint64_t *seed, clx_tensor *view, int rank, int64_t most) {
  view->rank = rank;
  for (int done = 0, first = (int)random_below(seed, rank); done < rank; done++) {
    const int64_t extent = draw_extent(seed, rank > 6 && most > 3 ? 3 : most);
    view->shape[(first + done) % rank] = extent;
    most = extent && most / extent > 1 ? most / extent : 1;
  }
}

static void draw_copy(uint64_t *seed, struct call *call, struct recipe recipe) {
  draw_shape(seed, &call->dst, one_in(seed, 30) ? CLX_MAX_RANK : (int)random_below(seed, 6), recipe.most);
  if (recipe.operation == CLX_OP_FILL)
    return;
  const int dropped = one_in(seed, 8) ? (int)random_below(seed, call->dst.rank + 1) : 0;
  call->src.dtype = recipe.src;
  call->src.rank = call->dst.rank - dropped;
  for (int axis = 0; axis < call->src.rank; axis++)
    call->src.shape[axis] = one_in(seed, 16) ? 1 : call->dst.shape[axis + dropped];
}

static void draw_indexed(uint64_t *seed, struct call *call, struct recipe recipe) {
  static const clx_dtype index_dtypes[] = {CLX_I8,  CLX_U8,  CLX_I16, CLX_U16, CLX_I32,
                                           CLX_U32, CLX_I64, CLX_U64, CLX_I64, CLX_I32};
  const int index_rank = one_in(seed, 4) ? (int)random_below(seed, 4) : 1;
  const int slice_rank =
      one_in(seed, 30) ? CLX_MAX_RANK - (index_rank ? index_rank : 1) : (int)random_below(seed, 4);
  clx_tensor linear = {.dtype = recipe.dst};
  clx_tensor indexed = {.dtype = recipe.dst, .rank = slice_rank + 1};
  draw_shape(seed, &linear, slice_rank + index_rank, recipe.most);
  call->dim = (int)random_below(seed, slice_rank + 1);
  call->index =
      (clx_tensor){.dtype = index_dtypes[random_below(seed, COUNT_OF(index_dtypes))], .rank = index_rank};
  memcpy(call->index.shape, linear.shape + call->dim, (size_t)index_rank * sizeof(int64_t));
  for (int axis = 0; axis < indexed.rank; axis++)
    indexed.shape[axis] =
        axis == call->dim ? 1 : linear.shape[axis < call->dim ? axis : axis + index_rank - 1];
  indexed.shape[call->dim] = draw_extent(seed, 1 + 2 * recipe.most / (1 + element_count(&indexed)));
  draw_strides(seed, &call->index, true);
  call->dst = recipe.operation == CLX_OP_INDEX_SELECT ? linear : indexed;
  if (recipe.operation != CLX_OP_INDEX_FILL)
    call->src = recipe.operation == CLX_OP_INDEX_SELECT ? indexed : linear;
}

static void draw_value(uint64_t *seed, struct call *call) {
  const clx_dtype dtype = call->dst.dtype;
  const double parts[] = {(double)(random_below(seed, 2001) - 1000) / 300,
                          (double)random_below(seed, 100) / 7};
  if (dtype_is_complex(dtype)) {
    call->scalar = clx_complex(parts[0], parts[1]);
    element_convert(&call->value, dtype, parts, CLX_C128);
  } else if (dtype == CLX_I128) {
    call->value = (struct element){{random_bits(seed), random_bits(seed)}};
    call->scalar = clx_int128((int64_t)call->value.words[1], call->value.words[0]);
  } else {
    set_call_value(call, dtype_is_float(dtype) ? parts[0]
                                               : (double)random_below(seed, dtype == CLX_BOOL ? 2 : 128));
  }
}

clx_dtype draw_dtype(uint64_t *seed) {
  static const clx_dtype few[] = {CLX_F32, CLX_F16, CLX_U8, CLX_I128};
  const char *count = getenv("CLINDEX_TEST_DTYPES");
  if (count)
    return few[random_below(seed, strtol(count, NULL, 10)) % COUNT_OF(few)];
  return one_in(seed, 4) ? CLX_F32 : (clx_dtype)(CLX_BOOL + random_below(seed, CLX_C128));
}

struct call draw_call(uint64_t *seed, struct recipe recipe) {
  struct call call = {.operation = recipe.operation, .dst = {.dtype = recipe.dst}};
  if (recipe.operation == CLX_OP_COPY || recipe.operation == CLX_OP_FILL)
    draw_copy(seed, &call, recipe);
  else
    draw_indexed(seed, &call, recipe);
  draw_strides(seed, &call.dst, false);
  if (call.src.dtype)
    draw_strides(seed, &call.src, true);
  draw_value(seed, &call);
  /* Kernels have other paths for rows that begin at a multiple of 16 bytes. */
  if (one_in(seed, 3)) {
    call.dst.offset += -call.dst.offset & 15;
    call.src.offset += -call.src.offset & 15;
  }
  return call;
}

/* A power of two, perhaps with a bit where some format rounds, perhaps nudged by its own last place. */
static void draw_edge(uint64_t *seed, void *element, clx_dtype dtype) {
  static const int exponents[] = {-150, -149, -134, -133, -127, -25, -24, -15, -14, -1,  0,  7,
                                  8,    15,   16,   31,   32,   62,  63,  64,  100, 127, 128};
  static const int tie_bits[] = {1, 7, 8, 10, 11, 23, 24, 53, 200, 200};
  const int exponent = exponents[random_below(seed, COUNT_OF(exponents))];
  const int tie = exponent - tie_bits[random_below(seed, COUNT_OF(tie_bits))];
  const double sign = one_in(seed, 2) ? 1 : -1;
  const double specials[] = {sign * 0.0, sign * INFINITY, NAN};
  const double value = one_in(seed, 10) ? specials[random_below(seed, 3)]
                                        : sign * (ldexp(1, exponent) + ldexp(one_in(seed, 2) ? 1 : -1, tie));
  struct element bits = {{0}};
  element_convert(&bits, dtype, &value, CLX_F64);
  bits.words[0] += (uint64_t)random_below(seed, 3) - 1;
  memcpy(element, &bits, clx_dtype_size(dtype));
}

void draw_data(uint64_t *seed, void *memory, int64_t count, clx_dtype dtype) {
  /* Sums of wild floats are soon NaN, and then show nothing about their order. */
  const bool is_tame = dtype_is_float(dtype) && one_in(seed, 2);
  const size_t size = clx_dtype_size(dtype);
  for (char *element = memory; count-- > 0; element += size) {
    const uint64_t bits[] = {random_bits(seed), random_bits(seed)};
    const double parts[] = {(double)(int64_t)bits[0] * 0x1p-60, (double)(int64_t)bits[1] * 0x1p-60};
    if (is_tame)
      element_convert(element, dtype, parts, dtype_is_complex(dtype) ? CLX_C128 : CLX_F64);
    else if (bits[1] % 4 == 0)
      draw_edge(seed, element, dtype);
    else
      memcpy(element, bits, size);
  }
}

void draw_indices(uint64_t *seed, void *memory, const struct call *call) {
  const clx_tensor *index = &call->index;
  const int64_t bound = (call->operation == CLX_OP_INDEX_SELECT ? call->src : call->dst).shape[call->dim];
  const int64_t bad_values[] = {bound, -bound - 1, -1, INT64_MIN, INT64_MAX, INT64_C(1) << 32};
  const int64_t steps[] = {1, 1, -1, 0, 3};
  const int64_t step = steps[random_below(seed, COUNT_OF(steps))];
  const int64_t stretch = one_in(seed, 2) ? 1 : 1 + random_below(seed, 100);
  const bool has_negatives = one_in(seed, 4);
  const bool has_bad = one_in(seed, 5);
  int64_t slice = 0;
  for (int64_t position = 0; position < element_count(index); position++) {
    slice = bound == 0 || one_in(seed, stretch) ? random_below(seed, bound) : (slice + step + bound) % bound;
    int64_t value = has_negatives && one_in(seed, 2) ? slice - bound : slice;
    value = has_bad && one_in(seed, 9) ? bad_values[random_below(seed, COUNT_OF(bad_values))] : value;
    element_convert((char *)memory + offset_at(index, position) * (int64_t)clx_dtype_size(index->dtype),
                    index->dtype, &value, CLX_I64);
  }
}
