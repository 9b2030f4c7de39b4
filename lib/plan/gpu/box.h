/* A tile that goes through local memory: box.c shapes it, and stage.c writes it down. */
#ifndef CLINDEX_BOX_H
#define CLINDEX_BOX_H

#include "plan/gpu/gpu.h"

/* A tile this large leaves room for several work-groups on a compute unit. */
enum { TILE_BYTES = 16 << 10, TILE_WORDS = 4096 };

/* One warp moves this much sooner than a work-group builds its tables. */
enum { FEWEST_STAGED = WARP };

static inline bool cx_can_stage(const struct job *job) {
  return job->move->combine != COMBINE_FILL && !cx_has_long_sums(job->move->combine, job->move->dst.dtype) &&
         job->layout.count > PACK_BYTES;
}

static const struct verdict cx_no_stage = {
    UNABLE, "there is no src, too little of it for a tile, or an integer mean"};

struct box {
  int64_t blocks[CLX_MAX_RANK + 1]; /* by axis of the layout; along the positions, a chunk */
  int64_t rows;                     /* as in struct tiles */
  int long_axis;
  int64_t tiles;            /* over all axes but the positions */
  int64_t dst_run, src_run; /* the words that it covers before an axis is cut short */
};

/* A tile's strides have 32 bits. */
static inline int64_t cx_longest_block(const struct axis *axis) {
  return INT32_MAX / cx_max(cx_max(cx_abs(axis->dst), cx_abs(axis->src)), 1);
}

/* Grows a tile of at most `words`, along the axes that are fast in dst and in src in turn. With `rows`, it
 * holds all of src's indexed axis. */
void cx_shape_box(struct box *box, const struct job *job, int64_t words, int64_t rows, int64_t least_chunk);

/* Fills in all of a grid that depends on the tile, and returns the bytes of local memory that it needs. */
int64_t cx_describe_box(struct grid *grid, const struct gpu_job *job, const struct box *box, int64_t span);

/* The bytes that a word takes in the stage. */
int64_t cx_slot_bytes(const struct gpu_job *job);

/* The words of a tile of at most `bytes` and `words`, times the job's scale. */
int64_t cx_tile_words(const struct gpu_job *job, int64_t bytes, int64_t words);

/* Packs the job, sorts its index if it scatters, and adds its launch. */
struct launch *cx_begin_staged(struct plan *plan, struct gpu_job *packed, const struct job *job);
void cx_end_staged(struct plan *plan, struct launch *launch, const struct gpu_job *job, const struct box *box,
                   int64_t local_bytes);

#endif
