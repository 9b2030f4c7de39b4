/* How a layout is cut into tiles, and the tiles are shared among work-items. */
#ifndef CLINDEX_TILING_H
#define CLINDEX_TILING_H

#include "plan/strategy.h"

/* Sizes count elements. */
struct tile_goals {
  int64_t row;              /* the most of the fastest axis to take as the row; 0 for no row */
  int64_t dst_run, src_run; /* what a tile should cover without a jump, on each side */
  int64_t dst_first;        /* how much of that dst gets before src may take an axis */
  int64_t least, most;      /* in a tile: a wish, and a limit */
  int64_t table;            /* the most entries in a table */
  bool holds_positions;     /* the positions go in a table, however large the tile is without them */
};

enum group { ROW, ACROSS, DOWN, OUTSIDE };

struct tiling {
  enum group groups[CLX_MAX_RANK + 1]; /* by axis of the layout */
  int64_t blocks[CLX_MAX_RANK + 1];
  int order[CLX_MAX_RANK + 1], placed; /* the axes that are in a tile, as they joined it */
  int64_t tile_parts, index_parts;
  int owner_shift;
};

void cx_shape_tiles(struct tiling *tiling, const struct job *job, const struct tile_goals *goals);

/* May make the tiles smaller, so that there are enough of them. */
void cx_share_tiles(struct tiling *tiling, const struct job *job, const struct limits *limits);

/* The work-items that the job can keep busy. */
int64_t cx_wanted_items(const struct job *job, const struct limits *limits);

/* The entries that a table may have, if all tables together are to fit `bytes` of local memory. */
int64_t cx_table_limit(int64_t bytes);

/* Tiles over all axes but the positions. */
int64_t cx_tile_count(const struct tiling *tiling, const struct layout *layout);

/* The product of a group's blocks. */
int64_t cx_group_size(const struct tiling *tiling, enum group group);

/* Whether neighbouring slices share cache lines, so that the index picks among a row's elements. */
static inline bool cx_index_is_fast(const struct job *job) {
  return job->layout.stride != 0 && cx_abs(job->layout.stride) < LINE_BYTES / job->size;
}

/* Adds a launch that walks the job in these tiles. A pitch other than 0 makes room to stage one. */
struct launch *cx_add_walk(struct plan *plan, const struct job *job, const struct tiling *tiling, enum kernel kernel,
                           int64_t pitch);

/* Whether the job is too large to be in the cores' own caches. */
bool cx_is_far(const struct job *job, const struct limits *limits);

/* Whether results should go around the caches. */
bool cx_streams(const struct job *job, const struct limits *limits);

#endif
