/* Grows a tile for local memory. */
#include "plan/gpu/box.h"

/* A block this long is cut at whole sectors, and one of a warp at whole warps. */
enum { SECTOR_WORDS = 8 };

/* An axis other than the long one gives a table as long as its block. */
enum { LONGEST_TABLED_BLOCK = 256 };

struct grower {
  const int *order;
  bool is_closed;
  int next; /* the first axis that is not whole in the tile, or -1 */
  int64_t run;
};

static void measure(struct grower *side, const struct box *box, const struct layout *layout, bool is_src) {
  side->run = 1;
  side->next = -1;
  for (int at = 0; at < layout->rank && side->next < 0; at++) {
    const int axis = side->order[at];
    const bool is_fixed = box->rows && axis == layout->positions;
    side->run *= is_fixed && is_src ? box->rows : box->blocks[axis];
    if (!is_fixed && box->blocks[axis] < layout->axes[axis].extent)
      side->next = axis;
  }
}

/* About twice the block, within `room`, such that the last tile is not much emptier than the others. */
static int64_t larger_block(int64_t extent, int64_t block, int64_t room) {
  if (extent <= room && extent < 3 * block)
    return extent;
  const int64_t most = cx_min(2 * block, room);
  const int64_t unit = most >= WARP ? WARP : most >= SECTOR_WORDS ? SECTOR_WORDS : 1;
  const int64_t whole = most / unit * unit;
  const int64_t even = divide_up(divide_up(extent, divide_up(extent, whole)), unit) * unit;
  return even > block ? even : whole;
}

struct growth {
  struct box *box;
  const struct layout *layout;
  int64_t words; /* the most */
  int64_t size;
  int placed; /* axes */
};

/* Returns whether the block could grow. */
static bool grow(struct growth *growth, int axis) {
  const struct layout *layout = growth->layout;
  const int64_t old = growth->box->blocks[axis];
  const int64_t others = cx_max(growth->size / old, 1);
  const bool is_new = old == 1 && axis != layout->positions;
  const bool may_be_long = layout->positions < 0 || axis == layout->positions;
  int64_t room = cx_min(growth->words / others, may_be_long ? BLOCK_LIMIT - 1 : LONGEST_TABLED_BLOCK);
  if (axis != layout->positions)
    room = cx_min(room, cx_longest_block(&layout->axes[axis]));
  const int64_t block = room > old ? larger_block(layout->axes[axis].extent, old, room) : old;
  if (block <= old || (is_new && growth->placed == TILE_AXES - 1))
    return false;
  growth->placed += is_new;
  growth->size = others * block;
  growth->box->blocks[axis] = block;
  return true;
}

static bool is_open(const struct grower *side) {
  return !side->is_closed && side->next >= 0;
}

void cx_shape_box(struct box *box, const struct job *job, int64_t words, int64_t rows, int64_t least_chunk) {
  const struct layout *layout = &job->layout;
  struct growth growth = {box, layout, words, 1, layout->positions >= 0};
  box->rows = rows;
  box->long_axis = (int)cx_max(layout->positions, 0);
  for (int axis = 0; axis < layout->rank; axis++)
    box->blocks[axis] = 1;
  if (layout->positions >= 0) {
    box->blocks[layout->positions] = cx_min(layout->axes[layout->positions].extent, least_chunk);
    growth.size = rows ? rows : box->blocks[layout->positions];
  }
  struct grower dst = {.order = cx_by_dst};
  struct grower src = {.order = job->by_src};
  for (;;) {
    measure(&dst, box, layout, false);
    measure(&src, box, layout, true);
    struct grower *side = is_open(&src) && (!is_open(&dst) || src.run < dst.run) ? &src : &dst;
    if (!is_open(side))
      break;
    side->is_closed = !grow(&growth, side->next);
  }
  box->dst_run = dst.run;
  box->src_run = src.run;
  box->tiles = 1;
  for (int axis = 0; axis < layout->rank; axis++) {
    if (axis != layout->positions)
      box->tiles *= divide_up(layout->axes[axis].extent, box->blocks[axis]);
    if (layout->positions < 0 && box->blocks[axis] > box->blocks[box->long_axis])
      box->long_axis = axis;
  }
}
