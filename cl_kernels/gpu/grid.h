/* What the host tells a kernel of the GPU family.
 *
 * A grid numbers the pieces of a loop nest: a few elements for each work-item, or a tile for each work-group.
 * The positions of the index count as one of its axes. Offsets and strides count words (words.cl). */
#ifndef CLINDEX_GRID_H
#define CLINDEX_GRID_H

#include "common/board.h"
#include "common/index_source.h"
#include "common/number.h"

/* Sixteen axes and the axis of positions; and those of a tile, of which one may be cut in two. */
enum { GRID_AXES = 17, TILE_AXES = 7, NO_AXIS = -1 };

/* A grid with more axes than these, or with too many pieces for one work-group each, needs a program that is
 * built with DEEP (offsets.cl). */
enum { SHALLOW_AXES = 6, SHALLOW_INDEX_AXES = 2 };

enum { PACK_BYTES = 16 };

/* A `reciprocal` stands in for dividing by the number before it (offsets.cl). */
struct grid_axis {
  i64 count, dst, src;
  u32 reciprocal;
  u32 block; /* the elements from one piece to the next */
};

/* "direct": a work-item takes this many steps along the long axis, or one less from `first_short` on. */
struct steps {
  i64 dst, src, first_short;
  i64 count;
};

/* A word's code is its coordinate along the long axis, shifted, plus its slot in the stage. */
enum { ALONG_SHIFT = 16, MOST_ALONG = 0x3fff, MOST_SLOTS = 1 << ALONG_SHIFT };

enum { BLOCK_LIMIT = 1 << 13 };

/* Every field is a whole word, which a GPU's scalar unit can load. */
struct tile_axis {
  i32 stride;
  u32 code, reciprocal;
  u32 limits; /* digits in base BLOCK_LIMIT: its block, that in the last tile, and its axis of the grid */
};

/* A tile's axes from fastest to slowest in one tensor. Those before `split` make the inner table. */
struct tile_order {
  u32 outer, inner, reciprocal;
  i32 split, rank;
  struct tile_axis axes[TILE_AXES];
};

static inline u32 cells_in(const struct tile_order *order) {
  return order->inner + order->outer + 1;
}

/* "staged": along the long axis a tile spans `span` elements, which it writes `chunk` at a time. */
struct tiles {
  i64 span;
  u32 chunk, pitch;
  u32 rows; /* if not 0, the stage holds the whole of src's indexed axis, which is this long */
  u32 unused;
  struct tile_order read, write;
};

enum { RANKED_TOGETHER = 32, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

/* A step of a sort: a work-group has `span` positions. Offsets count entries, or for `counts` offsets. */
struct pass {
  i64 span, to, counts;
  i64 shift;
};

struct grid {
  struct ticket ticket;
  i64 dst_offset, src_offset;
  struct wide value; /* the bits of alpha or of the fill value */
  i64 pieces;
  i64 length; /* of the index, or without one of the long axis */
  /* If `is_sorted`, the index argument holds a list from `index.offset` on (entries.cl). */
  struct index_source index;
  i64 list_stride;
  i32 is_sorted;
  i32 rank, positions, long_axis;
  union {
    struct steps steps;
    struct tiles tiles;
    struct pass pass;
  } as;
  /* The index's own axes go backwards from the last of these, with their strides in the index as `dst`, and
   * in the tensor that is not indexed as `src`. */
  struct grid_axis axes[GRID_AXES];
};

/* Where a tile's tables lie in local memory, in pairs of offsets. */
struct tile_memory {
  u32 read, write, targets, sources, stage;
};

static inline struct tile_memory tile_memory(const struct grid *grid) {
  const struct tiles *tiles = &grid->as.tiles;
  const u32 entries = grid->positions == NO_AXIS ? 0 : tiles->chunk;
  struct tile_memory at;
  at.read = 0;
  at.write = at.read + cells_in(&tiles->read);
  at.targets = at.write + cells_in(&tiles->write);
  at.sources = at.targets + entries;
  at.stage = (at.sources + (tiles->rows ? 0 : (entries + 1) / 2) + 1) / 2 * 2;
  return at;
}

#endif
