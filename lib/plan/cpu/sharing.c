/* Divides a walk into parts for the cores, so that each element of dst has one writer. */
#include "plan/cpu/tiling.h"
#include "plan/nest.h"

/* Cores wake at different times; several parts each even that out. */
enum { PARTS_PER_UNIT = 8 };

/* With fewer indices, owners would get very unequal shares. With narrower slices that are in the cache,
 * sifting the index would cost more than moving them. */
enum { FEWEST_OWNED = 64, NARROWEST_OWNED = 16 };

/* What a part should have of dst in one piece: enough for the hardware's prefetcher where there is a choice,
 * and otherwise enough that cores share few cache lines. Of src it should read whole lines. */
enum { GOOD_PIECE_BYTES = 4096, LEAST_PIECE_BYTES = 512, SRC_PIECE_BYTES = 2 * LINE_BYTES };

/* An index in order is best served by long pieces, and a skewed one by many. */
enum { LONGEST_PIECE_BYTES = 128 << 10, PIECES_PER_OWNER = 256 };

/* One core has done about a cache's worth of work by the time that another wakes. */
int64_t cx_parts_for(int64_t bytes, const struct limits *limits) {
  if (bytes < limits->cache_bytes + limits->cache_bytes / 4)
    return 1;
  const int64_t most = cx_min((int64_t)limits->compute_units * PARTS_PER_UNIT, MOST_PARTS);
  return cx_max(cx_min(cx_times(bytes, PARTS_PER_UNIT) / limits->cache_bytes, most), 1);
}

int64_t cx_wanted_parts(const struct job *job, const struct limits *limits) {
  const struct move *move = job->move;
  /* Only a select can share out the reading of its index. */
  const int64_t index_work =
      move->indexing == INDEXES_SRC ? cx_times(cx_count(&move->index), POINT_BYTES) : 0;
  /* Transposing, or picking from a row, takes about twice as long for each byte. */
  const int64_t effort = job->by_src[0] != 0 || cx_index_is_fast(job) ? 2 : 1;
  const int64_t bytes = cx_max(job->footprint, move->combine == COMBINE_FILL ? 0 : job->bytes);
  return cx_parts_for(cx_max(cx_times(bytes, effort), index_work), limits);
}

static int64_t chunk_count(const struct tiling *tiling, const struct layout *layout) {
  const int axis = layout->positions;
  return axis < 0 ? 1 : cx_max(divide_up(layout->axes[axis].extent, tiling->blocks[axis]), 1);
}

/* Halves the block of the slowest axis that can spare it. */
static bool split_tiles(struct tiling *tiling, const struct job *job, bool scatters, int64_t piece_bytes) {
  const struct layout *layout = &job->layout;
  for (int axis = layout->rank - 1; axis >= 0; axis--) {
    const int64_t block = tiling->blocks[axis];
    const int64_t half =
        block / 2 >= BAND ? divide_up(divide_up(block, 2), BAND) * BAND : divide_up(block, 2);
    const int64_t dst_piece = cx_times(half * job->size, cx_abs(layout->axes[axis].dst));
    const int64_t src_piece = cx_times(half * job->size, cx_abs(layout->axes[axis].src));
    if (block > 1 && !(scatters && axis == layout->positions) && dst_piece >= piece_bytes &&
        (src_piece == 0 || src_piece >= SRC_PIECE_BYTES)) {
      tiling->blocks[axis] = half;
      return true;
    }
  }
  return false;
}

static int64_t owned_bytes(const struct tiling *tiling, const struct job *job) {
  return cx_times(cx_abs(job->layout.stride), job->size << tiling->owner_shift);
}

/* Owners each read the whole index and keep their own slices. Returns whether that can pay. */
static bool find_owner_shift(struct tiling *tiling, const struct job *job, const struct limits *limits,
                             int64_t owners) {
  const struct layout *layout = &job->layout;
  const int64_t positions = layout->axes[layout->positions].extent;
  const bool is_cached = cx_times(cx_count(&job->move->dst), job->size) <= cx_near_bytes(limits) / 2;
  if (positions < FEWEST_OWNED || layout->stride == 0 ||
      (is_cached && layout->count / positions < NARROWEST_OWNED))
    return false;
  const int64_t piece =
      cx_max(cx_min(job->bytes / (PIECES_PER_OWNER * owners), LONGEST_PIECE_BYTES), GOOD_PIECE_BYTES);
  const int64_t most_slices = layout->bound / (PIECES_PER_OWNER * owners);
  while (owned_bytes(tiling, job) <
         (INT64_C(1) << tiling->owner_shift < most_slices ? piece : GOOD_PIECE_BYTES))
    tiling->owner_shift++;
  return layout->bound >> tiling->owner_shift >= 4 * owners;
}

/* Of the indexed tensor, where the index is fast. */
static int64_t indexed_bytes(const struct job *job) {
  const struct layout *layout = &job->layout;
  const int64_t rows = layout->count / layout->axes[layout->positions].extent;
  return cx_times(rows, cx_times(layout->bound, cx_abs(layout->stride) * job->size));
}

void cx_share_tiles(struct tiling *tiling, const struct job *job, const struct limits *limits) {
  const struct layout *layout = &job->layout;
  const int64_t wanted = cx_wanted_parts(job, limits);
  if (wanted == 1)
    return;
  const bool scatters = job->move->indexing == INDEXES_DST;
  const int64_t cores = cx_min(wanted, limits->compute_units);
  const bool has_owners = scatters && cores > 1 && find_owner_shift(tiling, job, limits, cores);
  int64_t tiles = 0;
  int64_t chunks = 0;
  do {
    tiles = cx_max(cx_tile_count(tiling, layout), 1);
    chunks = chunk_count(tiling, layout);
  } while (cx_times(tiles, scatters ? 1 : chunks) < wanted &&
           split_tiles(tiling, job, scatters, has_owners ? GOOD_PIECE_BYTES : LEAST_PIECE_BYTES));

  /* A part finishes its tiles for one chunk before it reads the next. Where every chunk touches the same
   * lines, it should have no more tiles than the cache holds. */
  const bool revisits = chunks > 1 && cx_index_is_fast(job);
  const bool chunks_share_evenly = chunks >= 4 * wanted || chunks % wanted == 0;
  if (scatters)
    tiling->index_parts = has_owners && tiles < wanted && tiles % cores != 0 ? cores : 1;
  else if (revisits)
    tiling->index_parts = cx_min(chunks, divide_up(wanted, tiles));
  else if (tiles < wanted || chunks < wanted || chunks_share_evenly)
    tiling->index_parts = cx_min(chunks, wanted);
  const int64_t most = MOST_PARTS / cx_max(tiling->index_parts, 1);
  const int64_t least = revisits ? indexed_bytes(job) / (limits->cache_bytes / 2) : 0;
  tiling->tile_parts = cx_min(cx_min(tiles, most), cx_max(least, divide_up(wanted, tiling->index_parts)));
}
