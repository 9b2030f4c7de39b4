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

void cx_shape_box(struct box *box, const struct job *job, int64_t words, int64_t rows, int64_t least_chunk) {
  static const int by_dst[CLX_MAX_RANK + 1] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
  const struct layout *layout = &job->layout;
  int64_t size = 1;
  int placed = 0;
  box->rows = rows;
  box->long_axis = (int)cx_max(layout->positions, 0);
  for (int axis = 0; axis < layout->rank; axis++)
    box->blocks[axis] = 1;
  if (layout->positions >= 0) {
    box->blocks[layout->positions] = cx_min(layout->axes[layout->positions].extent, least_chunk);
    size = rows ? rows : box->blocks[layout->positions];
    placed = 1;
  }
  struct grower sides[] = {{.order = by_dst}, {.order = job->by_src}};
  for (;;) {
    measure(&sides[0], box, layout, false);
    measure(&sides[1], box, layout, true);
    const bool is_open[] = {!sides[0].is_closed && sides[0].next >= 0,
                            !sides[1].is_closed && sides[1].next >= 0};
    if (!is_open[0] && !is_open[1])
      break;
    struct grower *side = &sides[!is_open[0] || (is_open[1] && sides[1].run < sides[0].run)];
    const int axis = side->next;
    const int64_t old = box->blocks[axis];
    const bool is_new = old == 1 && axis != layout->positions;
    const bool may_be_long = layout->positions < 0 || axis == layout->positions;
    int64_t room = cx_min(words / (size / old), may_be_long ? BLOCK_LIMIT - 1 : LONGEST_TABLED_BLOCK);
    if (axis != layout->positions)
      room = cx_min(room, cx_longest_block(&layout->axes[axis]));
    const int64_t block = room > old ? larger_block(layout->axes[axis].extent, old, room) : old;
    side->is_closed = block <= old || (is_new && placed == TILE_AXES - 1);
    if (side->is_closed)
      continue;
    placed += is_new;
    size = size / old * block;
    box->blocks[axis] = block;
  }
  box->dst_run = sides[0].run;
  box->src_run = sides[1].run;
  box->tiles = 1;
  for (int axis = 0; axis < layout->rank; axis++) {
    if (axis != layout->positions)
      box->tiles *= divide_up(layout->axes[axis].extent, box->blocks[axis]);
    if (layout->positions < 0 && box->blocks[axis] > box->blocks[box->long_axis])
      box->long_axis = axis;
  }
}
