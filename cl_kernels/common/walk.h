/* What passes between the host and a kernel: the walk going in, and the board, with its log of bad indices,
 * coming out.
 *
 * A walk cuts a loop nest into tiles. A tile is a row, times a table of offsets "across", times a table of
 * offsets "down". Across holds the axes that are fast in dst, and down those that are fast in src. The
 * positions of the index count as one axis, of either table or outside them, and are read a block (a "chunk")
 * at a time. */
#ifndef CLINDEX_WALK_H
#define CLINDEX_WALK_H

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

struct walk_index {
  i64 offset;
  i64 bound, stride; /* of the axis that is indexed */
  i64 padding;
  i32 axis; /* the axis of positions, or 0 without an index */
  i32 rank; /* the index's own axes follow the walk's, fastest first */
  i32 size, is_signed, has_padding;
  i32 scatters;             /* dst is indexed, not src */
  i32 sorts;                /* each chunk is put in dst's order */
  i32 owner_shift;          /* when scattering, 2^shift neighbouring slices share a work-item */
  u32 operation, collected; /* for the fault log */
};

struct walk {
  i64 dst_offset, src_offset;
  i64 tile_count;    /* over all axes but the positions */
  i64 scratch;       /* where the chains begin, in words */
  struct wide value; /* the bits of alpha or of the fill value */
  i32 tile_parts;    /* a part is one of this many ranges of tiles... */
  i32 index_parts;   /* ...and one of this many shares of the positions (reading) or slices (scattering) */
  i32 across_end, down_end, rank; /* axis 0 is the row; then come across, down, and the axes outside a tile */
  i32 across_size, down_size;     /* the entries in a whole table */
  i32 pitch, stage_rows;          /* of the stage in local memory, if there is one */
  i32 has_windows, unused;        /* a walk has no padding, so that two can be compared as bytes */
  i32 items;                      /* the work-items that share the parts */
  u32 launch;                     /* if there are several: a number that no recent launch had, and never 0 */
  i32 prefetches, streams;        /* the data is not in the cache; the results need not be */
  struct walk_index index;
  struct walk_axis axes[WALK_AXES];
};

/* Where a work-item's tables lie in local memory, in words. It is handed out in vectors of 16. */
enum { LOCAL_VECTOR_BYTES = 128 };

struct walk_memory {
  i64 across, down, chunk, spare, write_runs, slots, column_runs, places, windows, parts, stage;
};

/* A window has 18 words and at least 3 entries on average; a part has 4 words and at least 1.5. */
enum { BAND = 16, WINDOW_WORDS = 18, PART_WORDS = 4 };

/* Windows take about as long to find as this many rows take to move. */
enum { FEWEST_USES = 6 };

static inline i64 most_windows(i64 entries) {
  return entries / 3;
}

static inline i64 most_parts(i64 entries) {
  return entries * 2 / 3;
}

static inline struct walk_memory walk_memory(const struct walk *walk) {
  const i64 across = walk->across_size;
  const i64 down = walk->down_size;
  const i64 either = across > down ? across : down;
  const i64 chunk = walk->index.axis ? (walk->axes[walk->index.axis].step.block + 15) / 8 * 8 : 0;
  struct walk_memory at;
  at.chunk = 0;
  at.spare = at.chunk + 2 * chunk;
  at.across = at.spare + (walk->index.sorts ? walk->index.bound : chunk);
  at.down = at.across + 2 * across;
  at.write_runs = at.down + 2 * down;
  at.slots = at.write_runs + (walk->has_windows ? 0 : 3 * either);
  at.column_runs = at.slots + (walk->pitch ? down : 0);
  at.places = at.column_runs + (walk->pitch ? 3 * down : 0);
  at.windows = at.places + (walk->pitch && !walk->has_windows ? across : 0);
  at.parts = at.windows + (walk->has_windows ? WINDOW_WORDS * most_windows(across) : 0);
  at.stage = (at.parts + (walk->has_windows ? PART_WORDS * most_parts(across) : 0) + 15) / 16 * 16;
  return at;
}

/* Chains link the positions that name the same slice. Scratch memory holds their count, the chains, a link
 * for each position, and a hash table from slice to chain. */
struct chain {
  i64 dst, first, last;
};

struct link {
  i64 src, next;
};

/* The most elements that are summed along a chain at once. */
enum { CHAIN_ROW = 512 };

struct chain_memory {
  i64 count, chains, links, slots, end;
  int slot_bits;
};

static inline struct chain_memory chain_memory(i64 start, i64 positions, i64 bound) {
  i64 most = positions < bound ? positions : bound;
  struct chain_memory at;
  at.slot_bits = 64 - LEADING_ZEROS((u64)(most + most / 2) | 1);
  at.count = start;
  at.chains = at.count + 1;
  at.links = at.chains + 3 * most;
  at.slots = at.links + 2 * positions;
  at.end = at.slots + ((i64)1 << at.slot_bits);
  return at;
}

/* Each failing call appends its lowest bad position. Only the device writes the log, so the host can read it
 * while later calls are waiting. A call keeps no details if they would replace some that the host had not
 * collected when the call was made. */
enum { FAULT_SLOTS = 64 };

struct fault {
  i64 position, value, bound;
  u32 number; /* among the failing calls, from 1 */
  u32 operation, is_signed, unused;
};

enum { MOST_PARTS = 1024 };

/* The memory that a runtime's launches share. */
struct board {
  u32 count; /* of failing calls */
  /* The numbers of the last launch to log a fault, and of the last to take each part. */
  u32 last_failed, claims[MOST_PARTS];
  struct fault faults[FAULT_SLOTS];
};

#endif
