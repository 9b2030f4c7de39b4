/* Steps one work-item through its tiles: for each of its chunks of the index, over its range of the other
 * axes. The tables are rebuilt only when the chunk or the size of the tile changes. */
#ifndef CLINDEX_CURSOR_CL
#define CLINDEX_CURSOR_CL

#include "cpu/chunk.cl"

struct tile {
  long dst, src; /* the offsets of its corner */
  long row;      /* elements in each of its rows */
  struct table across, down;
  bool is_new; /* the row or a table differs from the last tile's */
};

struct range {
  long first, end;
};

struct cursor {
  const struct walk *walk;
  local long *memory;
  struct range tiles, chunks;
  int index_part;
  struct chunk chunk;
  struct table positions; /* what the axis of positions adds to its table */
  long tiles_left;
  long start[WALK_AXES], count[WALK_AXES];
};

INLINE struct range share_of(long total, long part, long parts) {
  long each = total / parts;
  long extra = total % parts;
  struct range range = {part * each + min(part, extra), (part + 1) * each + min(part + 1, extra)};
  return range;
}

static void open_cursor(struct cursor *cursor, const struct walk *walk, local long *memory, int item) {
  const struct walk_axis positions = walk->axes[walk->index.axis];
  cursor->walk = walk;
  cursor->memory = memory;
  cursor->index_part = item / walk->tile_parts;
  cursor->tiles = share_of(walk->tile_count, item % walk->tile_parts, walk->tile_parts);
  cursor->chunks.first = 0;
  cursor->chunks.end = walk->index.axis ? divide_up(positions.extent, positions.step.block) : 1;
  if (walk->index.axis && !walk->index.scatters)
    cursor->chunks = share_of(cursor->chunks.end, cursor->index_part, walk->index_parts);
  cursor->chunk = empty_chunk(walk, memory);
  cursor->tiles_left = 0;
}

static void rewind_tiles(struct cursor *cursor) {
  const struct walk *walk = cursor->walk;
  long number = cursor->tiles.first;
  for (int axis = 0; axis < walk->rank; axis++) {
    const struct walk_axis *along = walk->axes + axis;
    cursor->start[axis] = 0;
    cursor->count[axis] = -1;
    if (number && (axis == 0 || axis != walk->index.axis)) {
      long blocks = divide_up(along->extent, along->step.block);
      cursor->start[axis] = number % blocks * along->step.block;
      number /= blocks;
    }
  }
  cursor->tiles_left = cursor->tiles.end - cursor->tiles.first;
}

/* The offsets of a tile's elements over some of its axes, the first of them varying fastest. */
static struct table build_table(const struct cursor *cursor, int first, int end, local long *memory, int size) {
  const struct walk *walk = cursor->walk;
  if (end == first + 1 && first == walk->index.axis)
    return cursor->positions;
  struct table table = {memory, memory + size, 1};
  table.dst[0] = table.src[0] = 0;
  for (int axis = first; axis < end; axis++) {
    const bool is_listed = axis == walk->index.axis;
    const int count = is_listed ? cursor->positions.count : (int)cursor->count[axis];
    const long dst_stride = walk->axes[axis].dst;
    const long src_stride = walk->axes[axis].src;
    /* Backwards, so that the entries that are being repeated change last. */
    for (int step = count - 1; step >= 0; step--) {
      const long dst = is_listed ? cursor->positions.dst[step] : step * dst_stride;
      const long src = is_listed ? cursor->positions.src[step] : step * src_stride;
#pragma clang loop vectorize(disable) unroll(disable)
      for (int entry = 0; entry < table.count; entry++) {
        table.dst[step * table.count + entry] = table.dst[entry] + dst;
        table.src[step * table.count + entry] = table.src[entry] + src;
      }
    }
    table.count *= count;
  }
  return table;
}

/* Goes through the tiles of the current positions. `tile` must be the same object each time. */
static bool next_tile(struct cursor *cursor, struct tile *tile) {
  const struct walk *walk = cursor->walk;
  if (cursor->tiles_left == 0)
    return false;
  cursor->tiles_left--;
  tile->dst = walk->dst_offset;
  tile->src = walk->src_offset;
  uint changed = 0;
  bool carries = true;
  for (int axis = 0; axis < walk->rank; axis++) {
    const struct walk_axis *along = walk->axes + axis;
    const long start = cursor->start[axis];
    const long count = min(along->step.block, along->extent - start);
    changed |= (uint)(count != cursor->count[axis]) << axis;
    cursor->count[axis] = count;
    tile->dst += start * along->dst;
    tile->src += start * along->src;
    if (carries && (axis == 0 || axis != walk->index.axis)) {
      carries = start + count == along->extent;
      cursor->start[axis] = carries ? 0 : start + count;
    }
  }
  tile->row = cursor->count[0];
  tile->is_new = changed != 0;
  if (tile->is_new) {
    const struct walk_memory at = walk_memory(walk);
    const uint across = (1U << walk->across_end) - 1;
    if (changed & across)
      tile->across = build_table(cursor, 1, walk->across_end, cursor->memory + at.across, walk->across_size);
    if (changed & (~across | 1))
      tile->down = build_table(cursor, walk->across_end, walk->down_end, cursor->memory + at.down, walk->down_size);
  }
  return true;
}

/* Padding and bad indices read as zero. */
static void write_zeros(struct cursor *cursor, global dst_t *dst) {
  const struct table zeros = {cursor->chunk.spare, cursor->chunk.spare, cursor->chunk.zero_count};
  const long stride = cursor->walk->axes[0].dst;
  const dst_t zero = {0};
  struct tile tile;
  cursor->positions = zeros;
  rewind_tiles(cursor);
  while (next_tile(cursor, &tile))
    for (int j = 0; j < tile.down.count; j++)
      for (int i = 0; i < tile.across.count; i++) {
        global dst_t *row = dst + tile.dst + tile.down.dst[j] + tile.across.dst[i];
        for (long at = 0, count = tile.row; at < count; at++)
          row[at * stride] = zero;
      }
}

/* Moves on to the next chunk in which this work-item has something to move. */
static bool next_chunk(struct cursor *cursor, global dst_t *dst, global const uchar *index,
                       global struct fault_log *faults) {
  const struct walk *walk = cursor->walk;
  struct chunk *chunk = &cursor->chunk;
  while (cursor->chunks.first < cursor->chunks.end) {
    const long number = cursor->chunks.first++;
    if (walk->index.axis) {
      read_chunk(walk, index, faults, number, cursor->index_part, chunk);
      if (COMBINE == COMBINE_ASSIGN && SAME_DTYPE && chunk->zero_count)
        write_zeros(cursor, dst);
      if (chunk->count == 0)
        continue;
      cursor->positions.dst = walk->index.scatters ? chunk->indexed : chunk->linear;
      cursor->positions.src = walk->index.scatters ? chunk->linear : chunk->indexed;
      cursor->positions.count = chunk->count;
    }
    rewind_tiles(cursor);
    return true;
  }
  return false;
}

#endif
