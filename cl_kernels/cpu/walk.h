/* What the host tells a kernel.
 *
 * A walk cuts a loop nest into tiles. A tile is a row, times a table of offsets "across", times a table of
 * offsets "down". Across holds the axes that are fast in dst, and down those that are fast in src. The
 * positions of the index count as one axis, of either table or outside them, and are read a block (a "chunk")
 * at a time. */
#ifndef CLINDEX_WALK_H
#define CLINDEX_WALK_H

#include "common/board.h"
#include "common/index_source.h"
#include "common/number.h"

/* Sixteen axes, a stand-in for the row, and the axis of positions. */
enum { WALK_AXES = 18 };

struct walk_axis {
  i64 extent;
  union {
    i64 block; /* the part of the extent that one tile takes */
    i64 index; /* on one of the index's own axes: the stride in the index */
  } step;
  i64 dst, src;
};

/* It has no padding, so that two can be compared as bytes. */
struct walk {
  struct ticket ticket;
  i64 dst_offset, src_offset;
  i64 tile_count;    /* over all axes but the positions */
  i64 scratch;       /* where the chains begin, in words */
  struct wide value; /* the bits of alpha or of the fill value */
  i32 tile_parts;    /* a part is one of this many ranges of tiles... */
  i32 index_parts;   /* ...and one of this many shares of the positions (reading) or slices (scattering) */
  i32 across_end, down_end, rank; /* axis 0 is the row; then come across, down, and the axes outside a tile */
  i32 across_size, down_size;     /* the entries in a whole table */
  i32 pitch, stage_rows;          /* of the stage in local memory, if there is one */
  i32 has_windows;
  i32 items;               /* the work-items that share the parts */
  i32 positions;           /* their axis, or 0 without an index */
  i32 sorts;               /* each chunk is put in dst's order */
  i32 owner_shift;         /* when scattering, 2^shift neighbouring slices have one owner */
  i32 prefetches, streams; /* the data is not in the cache; the results need not be */
  struct index_source index;
  struct walk_axis axes[WALK_AXES]; /* the index's own follow the walk's, fastest first */
};

#endif
