/* Shares the tiles among work-items, so that each element of dst has one writer. */
#include "plan/tiling.h"
#include "plan/knob.h"

/* Below this, waking another core costs more than it saves. */
#define ITEM_BYTES (limits->cache_bytes / K(ITEM, 8))

/* Cores wake at different times; several items each even that out. */
#define ITEMS_PER_UNIT K(IPU, 8)

/* With fewer indices than this, owners would get very unequal numbers of slices. */
enum { FEWEST_OWNED = 64 };

/* What a work-item should have of dst in one piece: enough for the hardware's prefetcher where there is a
 * choice, and otherwise enough that cores share few cache lines. */
enum { GOOD_PIECE_BYTES = 4096, LEAST_PIECE_BYTES = 512 };

int64_t cx_wanted_items(const struct job *job, const struct limits *limits) {
  const int64_t work = cx_max(job->footprint, job->move->combine == COMBINE_FILL ? 0 : job->bytes);
  return work < limits->cache_bytes * K(PAR, 5) / 4 ? 1 : cx_max(cx_min(work / ITEM_BYTES, cx_min((int64_t)limits->compute_units * ITEMS_PER_UNIT, MOST_PARTS)), 1);
}

static int64_t chunk_count(const struct tiling *tiling, const struct layout *layout) {
  const int axis = layout->positions;
  return axis < 0 ? 1 : divide_up(layout->axes[axis].extent, tiling->blocks[axis]);
}

/* Halves the block of the slowest axis that can spare it. */
static bool split_tiles(struct tiling *tiling, const struct job *job, bool scatters, int64_t piece_bytes) {
  const struct layout *layout = &job->layout;
  for (int axis = layout->rank - 1; axis >= 0; axis--) {
    const int64_t block = tiling->blocks[axis];
    const int64_t half = block >= 32 ? divide_up(block, 32) * 16 : divide_up(block, 2);
    const int64_t src_piece = cx_times(half * job->size, cx_abs(layout->axes[axis].src));
    if (block > 1 && !(scatters && axis == layout->positions) && (src_piece == 0 || src_piece >= K(SP, 128)) &&
        cx_times(half * job->size, cx_abs(layout->axes[axis].dst)) >= piece_bytes) {
      tiling->blocks[axis] = half;
      return true;
    }
  }
  return false;
}

/* Owners each read the whole index and keep their own slices. Returns whether dst is large enough for that. */
static bool find_owner_shift(struct tiling *tiling, const struct job *job, int64_t owners) {
  const struct layout *layout = &job->layout;
  if (layout->axes[layout->positions].extent < FEWEST_OWNED || layout->stride == 0)
    return false;
  while (cx_times(cx_abs(layout->stride), job->size << tiling->owner_shift) < GOOD_PIECE_BYTES)
    tiling->owner_shift++;
  return layout->bound >> tiling->owner_shift >= 4 * owners;
}

void cx_share_tiles(struct tiling *tiling, const struct job *job, const struct limits *limits) {
  const struct layout *layout = &job->layout;
  const bool scatters = job->move->indexing == INDEXES_DST;
  const int64_t wanted = cx_wanted_items(job, limits);
  const int64_t cores = cx_min(wanted, limits->compute_units);
  const bool has_owners = scatters && cores > 1 && find_owner_shift(tiling, job, cores);
  int64_t tiles = 0;
  int64_t chunks = 0;
  do {
    tiles = cx_tile_count(tiling, layout);
    chunks = chunk_count(tiling, layout);
  } while (wanted > 1 && cx_times(tiles, scatters ? 1 : chunks) < wanted &&
           split_tiles(tiling, job, scatters, has_owners ? GOOD_PIECE_BYTES : LEAST_PIECE_BYTES));

  /* An item finishes its tiles for one chunk before it reads the next. Where every chunk touches the same
   * lines, it should have no more tiles than the cache holds. */
  const bool revisits = chunks > 1 && cx_index_is_fast(job) && wanted > 1;
  if (!scatters && !revisits) {
    tiling->index_parts = cx_min(chunks, wanted);
    if (chunks % tiling->index_parts != 0 && chunks < 4 * wanted && tiles >= wanted)
      tiling->index_parts = 1;
  }
  tiling->tile_parts = cx_max(cx_min(tiles, revisits ? MOST_PARTS / 2 : divide_up(wanted, tiling->index_parts)), 1);
  if (!scatters && revisits)
    tiling->index_parts = cx_min(chunks, divide_up(wanted, tiling->tile_parts));
  if (has_owners && tiles < wanted && tiles % cores != 0)
    tiling->index_parts = cores;
  tiling->tile_parts = cx_min(tiling->tile_parts, MOST_PARTS / tiling->index_parts);
}
