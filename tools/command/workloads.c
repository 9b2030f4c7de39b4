#include "workloads.h"

#include "random.h"

#define DENSE(dtype, ...)                                                                                    \
  dense(dtype, sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t), (int64_t[]){__VA_ARGS__})

static clx_tensor dense(clx_dtype dtype, int rank, const int64_t *shape) {
  clx_tensor tensor = {0};
  clx_tensor_wrap(&tensor, NULL, 0, dtype, rank, shape, NULL);
  return tensor;
}

static clx_tensor repeated(clx_tensor tensor, const clx_tensor *like) {
  clx_broadcast(&tensor, &tensor, like->rank, like->shape);
  return tensor;
}

/* Each of these takes the numbers that its row of the table gives. */

/* Rows of the table, their width, and indices. */
static void embed(struct workload *workload, const int64_t *sizes) {
  struct call *call = &workload->call;
  const bool reads = call->operation != CLX_OP_INDEX_ADD;
  *(reads ? &call->src : &call->dst) = DENSE(CLX_F32, sizes[0], sizes[1]);
  *(reads ? &call->dst : &call->src) = DENSE(CLX_F32, sizes[2], sizes[1]);
  call->index = DENSE(CLX_I64, sizes[2]);
  workload->spread = ZIPF;
}

/* The same, and bags. */
static void bag(struct workload *workload, const int64_t *sizes) {
  embed(workload, sizes);
  workload->call.dst = DENSE(CLX_F32, sizes[3], sizes[1]);
  workload->call.offsets = DENSE(CLX_I64, sizes[3]);
}

/* Nodes, features, and edges. The index is repeated along the features, as graph libraries pass it. */
static void pass_messages(struct workload *workload, const int64_t *sizes) {
  struct call *call = &workload->call;
  const bool reads = call->operation == CLX_OP_GATHER;
  const clx_tensor edges = DENSE(CLX_F32, sizes[2], sizes[1]);
  *(reads ? &call->src : &call->dst) = DENSE(CLX_F32, sizes[0], sizes[1]);
  *(reads ? &call->dst : &call->src) = edges;
  call->index = repeated(DENSE(CLX_I64, sizes[2], 1), &edges);
  call->include_self = call->reduction == CLX_SUM;
}

/* Bins, and samples. */
static void count_bins(struct workload *workload, const int64_t *sizes) {
  struct call *call = &workload->call;
  call->dst = DENSE(CLX_I64, sizes[0]);
  call->index = DENSE(CLX_I64, sizes[1]);
  call->src = repeated(DENSE(CLX_I64, 1), &call->index);
  workload->spread = BELL;
}

/* Layers, heads, tokens, and the width of a head. The cache has room for twice the tokens. */
static void reorder_cache(struct workload *workload, const int64_t *sizes) {
  enum { BEAMS = 4 };
  struct call *call = &workload->call;
  call->src = DENSE(CLX_F16, sizes[0], BEAMS, sizes[1], 2 * sizes[2], sizes[3]);
  call->src.shape[3] = sizes[2];
  call->dst = call->src;
  call->index = DENSE(CLX_I64, BEAMS);
  call->dim = 1;
}

/* Rows, and columns. */
static void permute_rows(struct workload *workload, const int64_t *sizes) {
  struct call *call = &workload->call;
  call->dst = call->src = DENSE(CLX_F32, sizes[0], sizes[1]);
  call->index = DENSE(CLX_I64, sizes[0], sizes[1]);
  call->dim = 1;
  workload->spread = SHUFFLED_ROWS;
}

/* Height, width, and points. */
static void sample_points(struct workload *workload, const int64_t *sizes) {
  struct call *call = &workload->call;
  call->src = DENSE(CLX_F32, sizes[0], sizes[1]);
  call->dst = DENSE(CLX_F32, sizes[2]);
  call->index = DENSE(CLX_I64, sizes[2], 2);
}

/* Images, height, and width. */
static void split_planes(struct workload *workload, const int64_t *sizes) {
  struct call *call = &workload->call;
  call->dst = DENSE(CLX_F32, sizes[0], 3, sizes[1], sizes[2]);
  call->src = DENSE(CLX_U8, sizes[0], sizes[1], sizes[2], 3);
  clx_permute(&call->src, &call->src, (int[]){0, 3, 1, 2});
}

/* Rows, and columns. */
static void transpose(struct call *call, const int64_t *sizes, clx_dtype dtype) {
  call->dst = DENSE(dtype, sizes[1], sizes[0]);
  call->src = DENSE(dtype, sizes[0], sizes[1]);
  clx_permute(&call->src, &call->src, (int[]){1, 0});
}

static void transpose_f16(struct workload *workload, const int64_t *sizes) {
  transpose(&workload->call, sizes, CLX_F16);
}

static void transpose_f32(struct workload *workload, const int64_t *sizes) {
  transpose(&workload->call, sizes, CLX_F32);
}

/* Rows, and columns. A list has room for every element. */
static void filter(struct workload *workload, const int64_t *sizes) {
  struct call *call = &workload->call;
  const clx_operation operation = call->operation;
  const clx_tensor data = DENSE(CLX_F32, sizes[0], sizes[1]);
  const clx_tensor mask = DENSE(CLX_BOOL, sizes[0], sizes[1]);
  const clx_tensor list = DENSE(CLX_F32, element_count(&data));
  const bool is_masked = operation & (CLX_OP_MASKED_FILL | CLX_OP_MASKED_SCATTER);
  call->dst = is_masked ? data : operation == CLX_OP_NONZERO ? DENSE(CLX_I64, list.shape[0], 2) : list;
  if (operation != CLX_OP_MASKED_FILL)
    call->src = is_masked ? list : operation == CLX_OP_NONZERO ? mask : data;
  if (operation <= CLX_OP_MASKED_SCATTER)
    call->index = mask;
  call->total.dtype = is_masked ? 0 : CLX_I64;
  if (operation == CLX_OP_PARTITION)
    set_call_pivot(call, &(double){0}, CLX_F64);
}

enum { SIZES = 4 };

static const struct {
  const char *name;
  void (*make)(struct workload *workload, const int64_t *sizes);
  clx_operation operation;
  int64_t sizes[2][SIZES]; /* small and large */
  clx_reduction reduction;
  int density;
} table[] = {
    {"embedding lookup",
     embed,
     CLX_OP_INDEX_SELECT,
     {{10000, 64, 1024}, {200000, 256, 65536}},
     CLX_ASSIGN,
     0},
    {"embedding gradient", embed, CLX_OP_INDEX_ADD, {{10000, 64, 1024}, {200000, 256, 65536}}, CLX_ASSIGN, 0},
    {"embedding bag sum",
     bag,
     CLX_OP_EMBEDDING_BAG,
     {{10000, 64, 2560, 128}, {1000000, 64, 327680, 8192}},
     CLX_SUM,
     0},
    {"embedding bag mean",
     bag,
     CLX_OP_EMBEDDING_BAG,
     {{10000, 64, 2560, 128}, {1000000, 64, 327680, 8192}},
     CLX_MEAN,
     0},
    {"graph gather", pass_messages, CLX_OP_GATHER, {{1000, 16, 5000}, {100000, 64, 600000}}, CLX_ASSIGN, 0},
    {"graph sum", pass_messages, CLX_OP_SCATTER, {{1000, 16, 5000}, {100000, 64, 600000}}, CLX_SUM, 0},
    {"graph mean", pass_messages, CLX_OP_SCATTER, {{1000, 16, 5000}, {100000, 64, 600000}}, CLX_MEAN, 0},
    {"graph max", pass_messages, CLX_OP_SCATTER, {{1000, 16, 5000}, {100000, 64, 600000}}, CLX_MAX, 0},
    {"histogram", count_bins, CLX_OP_INDEX_ADD, {{256, 20000}, {4096, 10000000}}, CLX_ASSIGN, 0},
    {"cache reorder", reorder_cache, CLX_OP_INDEX_SELECT, {{2, 8, 32, 64}, {8, 16, 512, 128}}, CLX_ASSIGN, 0},
    {"row gather", permute_rows, CLX_OP_GATHER, {{64, 300}, {4096, 2000}}, CLX_ASSIGN, 0},
    {"row scatter", permute_rows, CLX_OP_SCATTER, {{64, 300}, {4096, 2000}}, CLX_ASSIGN, 0},
    {"point sampling",
     sample_points,
     CLX_OP_GATHER_ND,
     {{256, 256, 10000}, {2160, 3840, 2000000}},
     CLX_ASSIGN,
     0},
    {"image planes", split_planes, CLX_OP_COPY, {{1, 128, 128}, {64, 224, 224}}, CLX_ASSIGN, 0},
    {"transpose f16", transpose_f16, CLX_OP_COPY, {{192, 256}, {4096, 5000}}, CLX_ASSIGN, 0},
    {"transpose f32", transpose_f32, CLX_OP_COPY, {{192, 256}, {4096, 5000}}, CLX_ASSIGN, 0},
    {"masked select 1%", filter, CLX_OP_MASKED_SELECT, {{128, 256}, {4096, 4096}}, CLX_ASSIGN, 1},
    {"masked select 50%", filter, CLX_OP_MASKED_SELECT, {{128, 256}, {4096, 4096}}, CLX_ASSIGN, 50},
    {"masked select 99%", filter, CLX_OP_MASKED_SELECT, {{128, 256}, {4096, 4096}}, CLX_ASSIGN, 99},
    {"masked fill 10%", filter, CLX_OP_MASKED_FILL, {{128, 256}, {4096, 4096}}, CLX_ASSIGN, 10},
    {"masked fill 90%", filter, CLX_OP_MASKED_FILL, {{128, 256}, {4096, 4096}}, CLX_ASSIGN, 90},
    {"masked scatter 50%", filter, CLX_OP_MASKED_SCATTER, {{128, 256}, {4096, 4096}}, CLX_ASSIGN, 50},
    {"nonzero 1%", filter, CLX_OP_NONZERO, {{128, 256}, {4096, 4096}}, CLX_ASSIGN, 1},
    {"nonzero 50%", filter, CLX_OP_NONZERO, {{128, 256}, {4096, 4096}}, CLX_ASSIGN, 50},
    {"partition", filter, CLX_OP_PARTITION, {{128, 256}, {4096, 4096}}, CLX_ASSIGN, 100},
};

static double bytes_in(const clx_tensor *view) {
  double bytes = (double)clx_dtype_size(view->dtype);
  for (int axis = 0; axis < view->rank; axis++)
    bytes *= view->strides[axis] ? (double)view->shape[axis] : 1;
  return bytes;
}

static double count_bytes(const struct workload *workload) {
  const struct call *call = &workload->call;
  const double share = workload->density / 100.0;
  const double index = bytes_in(&call->index) + bytes_in(&call->offsets);
  if (call->operation == CLX_OP_EMBEDDING_BAG)
    return index + bytes_in(&call->dst) * (1 + (double)call->index.shape[0] / (double)call->dst.shape[0]);
  if (call->operation == CLX_OP_NONZERO)
    return bytes_in(&call->src) + share * bytes_in(&call->dst);
  if (call->operation > CLX_OP_EMBEDDING_BAG)
    return index + share * (bytes_in(&call->dst) + bytes_in(&call->src));
  if (call->operation & (CLX_OP_INDEX_ADD | CLX_OP_SCATTER))
    return index + bytes_in(&call->src) *
                       (call->operation == CLX_OP_SCATTER && call->reduction == CLX_ASSIGN ? 2 : 3);
  return index + bytes_in(&call->dst) + bytes_in(call->operation == CLX_OP_COPY ? &call->src : &call->dst);
}

bool find_workload(struct workload *workload, int number, uint64_t seed) {
  if (number < 0 || (size_t)number / 2 >= sizeof table / sizeof *table)
    return false;
  const int row = number / 2;
  *workload =
      (struct workload){.call = {.operation = table[row].operation, .reduction = table[row].reduction},
                        .name = table[row].name,
                        .is_large = number % 2,
                        .density = table[row].density,
                        .seed = seed << 32 | (uint64_t)number};
  int64_t sizes[SIZES];
  uint64_t draws = ~workload->seed;
  for (int at = 0; at < SIZES; at++)
    sizes[at] = (table[row].sizes[number % 2][at] * (seed ? 70 + random_below(&draws, 71) : 100) + 50) / 100;
  table[row].make(workload, sizes);
  if (workload->call.operation & (CLX_OP_INDEX_ADD | CLX_OP_MASKED_FILL))
    set_call_value(&workload->call, 1);
  workload->bytes = count_bytes(workload);
  return true;
}
