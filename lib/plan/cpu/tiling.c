/* Grows a tile along the axes that are fast in dst and those that are fast in src, in turn. */
#include "plan/cpu/tiling.h"

/* Starting a tile costs about as much as moving this many elements. */
enum { SMALLEST_TILE = 256 };

/* Longer tables leave no room for data in the first-level cache. The index gets longer ones, since repeats
 * and neighbours are found only within a chunk. */
enum { LONGEST_TABLE = 1024, LONGEST_CHUNK = 8192 };

/* Rows that one chunk of the index after another picks from should stay in the second-level cache. */
enum { REVISITED_BYTES = 1 << 20, FEWEST_ROWS = 4, MOST_ROWS = 64 };

int64_t cx_group_size(const struct tiling *tiling, enum group group) {
  int64_t size = 1;
  for (int at = 0; at < tiling->placed; at++)
    if (tiling->groups[tiling->order[at]] == group)
      size *= tiling->blocks[tiling->order[at]];
  return size;
}

int64_t cx_tile_count(const struct tiling *tiling, const struct layout *layout) {
  int64_t count = 1;
  for (int axis = 0; axis < layout->rank; axis++)
    if (axis != layout->positions)
      count *= divide_up(layout->axes[axis].extent, tiling->blocks[axis]);
  return count;
}

struct shaper {
  struct tiling *tiling;
  const struct job *job;
  const struct tile_goals *goals;
  int64_t sizes[OUTSIDE];
};

static int64_t tile_size(const struct shaper *shaper) {
  return shaper->sizes[ROW] * shaper->sizes[ACROSS] * shaper->sizes[DOWN];
}

/* Cuts an extent into equal blocks of about `wanted`, and at most `room`. */
static int64_t even_block(int64_t extent, int64_t wanted, int64_t room) {
  if (extent <= room && extent / 2 < wanted)
    return cx_max(extent, 1);
  wanted = cx_max(cx_min(wanted, room), 1);
  const int64_t block = divide_up(extent, divide_up(extent, wanted));
  const int64_t whole_bands = divide_up(block, BAND) * BAND;
  if (block < BAND)
    return block;
  return whole_bands <= room ? whole_bands : room / BAND * BAND;
}

/* Puts an axis in a group unless it has one, and raises its block towards `wanted`. */
static void grow(struct shaper *shaper, int axis, enum group group, int64_t wanted) {
  struct tiling *tiling = shaper->tiling;
  if (tiling->groups[axis] == OUTSIDE) {
    tiling->groups[axis] = group;
    tiling->order[tiling->placed++] = axis;
  }
  group = tiling->groups[axis];
  const int64_t old = tiling->blocks[axis];
  const int64_t others = shaper->sizes[group] / old;
  int64_t room = shaper->goals->most / (tile_size(shaper) / old);
  const bool is_long = axis == shaper->job->layout.positions && shaper->goals->has_long_chunks;
  const int64_t table = cx_min(shaper->goals->table, is_long ? LONGEST_CHUNK : LONGEST_TABLE);
  room = cx_min(room, group == ROW ? shaper->goals->row : table / others);
  tiling->blocks[axis] = cx_max(old, even_block(shaper->job->layout.axes[axis].extent, wanted, room));
  shaper->sizes[group] = others * tiling->blocks[axis];
}

struct side {
  const int *order;
  enum group group;
  int64_t goal, run;
  int next;
};

static bool is_open(const struct side *side, int rank) {
  return side->next < rank && side->run < side->goal;
}

/* A side's run ends at an axis that is cut, or that the other side took first. */
static void extend(struct shaper *shaper, struct side *side) {
  const struct layout *layout = &shaper->job->layout;
  const int axis = side->order[side->next++];
  if (shaper->tiling->groups[axis] == ROW)
    return;
  const bool is_taken = shaper->tiling->groups[axis] != OUTSIDE;
  int64_t wanted = divide_up(side->goal, side->run);
  /* Each chunk of a fast index touches the same lines again, so there should be few. */
  if (axis == layout->positions && cx_index_is_fast(shaper->job)) {
    const bool transposes = side->group == DOWN || shaper->job->by_src[0] != axis;
    wanted = cx_max(wanted, shaper->goals->most / (transposes ? BAND : FEWEST_ROWS) / side->run);
  }
  grow(shaper, axis, side->group, wanted);
  side->run *= shaper->tiling->blocks[axis];
  if (is_taken || shaper->tiling->blocks[axis] < layout->axes[axis].extent)
    side->next = layout->rank;
}

static void grow_to(struct shaper *shaper, int axis, enum group group, int64_t elements) {
  grow(shaper, axis, group, divide_up(elements, tile_size(shaper) / shaper->tiling->blocks[axis]));
}

/* Gives the positions their chunk in a table. Returns the elements that the tile should then have. */
static int64_t grow_positions(struct shaper *shaper) {
  const struct job *job = shaper->job;
  const int axis = job->layout.positions;
  if (shaper->goals->has_long_chunks)
    grow(shaper, axis, DOWN, LONGEST_CHUNK);
  else
    grow_to(shaper, axis, DOWN, shaper->goals->least);
  if (!cx_index_is_fast(job) || shaper->tiling->blocks[axis] == job->layout.axes[axis].extent)
    return shaper->goals->least;
  const int64_t row_bytes = cx_times(job->layout.bound, cx_abs(job->layout.stride) * job->size);
  const int64_t rows = cx_min(cx_max(REVISITED_BYTES / row_bytes, FEWEST_ROWS), MOST_ROWS);
  return shaper->sizes[ROW] * shaper->sizes[shaper->tiling->groups[axis]] * rows;
}

/* Makes a tile large enough to pay for its tables and its share of the index. */
static void top_up(struct shaper *shaper) {
  const struct layout *layout = &shaper->job->layout;
  struct tiling *tiling = shaper->tiling;
  const int positions = layout->positions;
  const bool is_outside =
      positions >= 0 && tiling->groups[positions] == OUTSIDE && !shaper->goals->holds_positions;
  const int64_t least = positions >= 0 && !is_outside ? grow_positions(shaper) : shaper->goals->least;
  for (int axis = 0; axis < layout->rank && tile_size(shaper) < least; axis++)
    if (axis != positions && (tiling->groups[axis] == OUTSIDE || tiling->groups[axis] == DOWN))
      grow_to(shaper, axis, DOWN, least);
  for (int axis = 0; axis < layout->rank && 2 * tile_size(shaper) < least; axis++)
    if (axis != positions && tiling->groups[axis] == ACROSS)
      grow_to(shaper, axis, ACROSS, least);
  /* Outside the tile, the positions cost no tables, but each is a tile of its own. */
  if (is_outside && tile_size(shaper) < SMALLEST_TILE)
    grow_to(shaper, positions, DOWN, least);
  else if (is_outside)
    tiling->blocks[positions] = even_block(layout->axes[positions].extent, LONGEST_TABLE,
                                           cx_min(shaper->goals->table, LONGEST_TABLE));
}

void cx_shape_tiles(struct tiling *tiling, const struct job *job, const struct tile_goals *goals) {
  const struct layout *layout = &job->layout;
  struct shaper shaper = {tiling, job, goals, {1, 1, 1}};
  for (int axis = 0; axis < layout->rank; axis++) {
    tiling->groups[axis] = OUTSIDE;
    tiling->blocks[axis] = 1;
  }
  tiling->placed = tiling->owner_shift = 0;
  tiling->tile_parts = tiling->index_parts = 1;
  if (goals->row && layout->rank && layout->positions != 0)
    grow(&shaper, 0, ROW, goals->row);

  struct side dst = {cx_by_dst, ACROSS, goals->dst_run, shaper.sizes[ROW], 0};
  struct side src = {job->by_src, DOWN, goals->src_run, shaper.sizes[ROW], 0};
  while (is_open(&dst, layout->rank) || is_open(&src, layout->rank)) {
    const bool dst_lags = is_open(&dst, layout->rank) &&
                          (!is_open(&src, layout->rank) || dst.run <= src.run || dst.run < goals->dst_first);
    extend(&shaper, dst_lags ? &dst : &src);
  }
  if (goals->least)
    top_up(&shaper);
}
