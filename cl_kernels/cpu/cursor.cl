/* Steps one work-item through its tiles: for each part that it claims, for each of that part's chunks of the
 * index, over its range of the other axes. The tables are rebuilt only when the chunk or the size of the tile
 * changes. */
#ifndef CLINDEX_CURSOR_CL
#define CLINDEX_CURSOR_CL

#include "cpu/chunk.cl"
#include "cpu/claims.cl"

struct corner {
  long dst, src;
};

struct tile {
  struct corner at, next; /* the next tile's is a guess, for prefetching */
  long row;               /* elements in each of its rows */
  struct table across, down;
  bool across_is_new, down_is_new; /* since the last tile; a new row counts for both */
};

struct range {
  long first, end;
};

struct cursor {
  const struct walk *walk;
  local long *memory;
  struct walk_memory at;
  struct range tiles, chunks;
  struct claims claims;
  int index_part;
  struct chunk chunk;
  long chunk_number; /* of what `chunk` holds */
  int chunk_owner;
  struct table positions; /* what the axis of positions adds to its table */
  long tiles_left;
  int position, repeats; /* when the positions are outside the tile, it is repeated for each */
  struct corner corner, next_corner;
  long start[WALK_AXES], count[WALK_AXES];
};

INLINE struct range share_of(long total, long part, long parts) {
  long each = total / parts;
  long extra = total % parts;
  struct range range = {part * each + min(part, extra), (part + 1) * each + min(part + 1, extra)};
  return range;
}

/* Makes the next tile count as new. */
INLINE void forget_tables(struct cursor *cursor) {
  cursor->count[0] = -1;
}

OUTLINE void open_cursor(struct cursor *cursor, const struct walk *walk, local long *memory, uint item) {
  const struct range none = {0, 0};
  cursor->walk = walk;
  cursor->memory = memory;
  cursor->at = walk_memory(walk);
  cursor->chunk = empty_chunk(walk, memory);
  cursor->chunks = none;
  cursor->chunk_number = -1;
  cursor->claims = open_claims(walk->ticket, walk->tile_parts * walk->index_parts, walk->items, item);
  forget_tables(cursor);
}

OUTLINE bool next_part(struct cursor *cursor, global struct board *board) {
  const struct walk *walk = cursor->walk;
  const struct walk_axis positions = walk->axes[walk->positions];
  const int part = claim_part(&cursor->claims, board);
  if (part < 0)
    return false;
  cursor->index_part = part / walk->tile_parts;
  cursor->tiles = share_of(walk->tile_count, part % walk->tile_parts, walk->tile_parts);
  cursor->chunks.first = 0;
  cursor->chunks.end = walk->positions ? divide_up(positions.extent, positions.step.block) : 1;
  if (walk->positions && !walk->index.scatters)
    cursor->chunks = share_of(cursor->chunks.end, cursor->index_part, walk->index_parts);
  return true;
}

INLINE bool is_positions(const struct walk *walk, int axis) {
  return axis > 0 && axis == walk->positions;
}

OUTLINE void rewind_tiles(struct cursor *cursor) {
  const struct walk *walk = cursor->walk;
  struct corner corner = {walk->dst_offset, walk->src_offset};
  long number = cursor->tiles.first;
  for (int axis = 0; axis < walk->rank; axis++) {
    const struct walk_axis *along = walk->axes + axis;
    cursor->start[axis] = 0;
    if (number && !is_positions(walk, axis)) {
      const long blocks = divide_up(along->extent, along->step.block);
      cursor->start[axis] = number % blocks * along->step.block;
      corner.dst += cursor->start[axis] * along->dst;
      corner.src += cursor->start[axis] * along->src;
      number /= blocks;
    }
  }
  cursor->next_corner = corner;
  cursor->tiles_left = cursor->tiles.end - cursor->tiles.first;
  cursor->position = cursor->repeats = walk->positions >= walk->down_end ? cursor->positions.count : 1;
}

/* The offsets of a tile's elements over some of its axes, the first of them varying fastest. */
OUTLINE struct table build_table(const struct cursor *cursor, int first, int end, local long *memory,
                                 int size) {
  const struct walk *walk = cursor->walk;
  if (end == first + 1 && first == walk->positions)
    return cursor->positions;
  struct table table = {memory, memory + size, 1};
  table.dst[0] = table.src[0] = 0;
  for (int axis = first; axis < end; axis++) {
    const bool is_listed = axis == walk->positions;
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

OUTLINE void resize_tile(struct cursor *cursor, struct tile *tile) {
  const struct walk *walk = cursor->walk;
  uint changed = 0;
  for (int axis = 0; axis < walk->down_end; axis++) {
    const long count = min(walk->axes[axis].step.block, walk->axes[axis].extent - cursor->start[axis]);
    changed |= (uint)(count != cursor->count[axis]) << axis;
    cursor->count[axis] = count;
  }
  const uint across = (1U << walk->across_end) - 1;
  tile->row = cursor->count[0];
  tile->across_is_new = changed & across;
  tile->down_is_new = changed & (~across | 1);
  if (tile->across_is_new)
    tile->across =
        build_table(cursor, 1, walk->across_end, cursor->memory + cursor->at.across, walk->across_size);
  if (tile->down_is_new)
    tile->down = build_table(cursor, walk->across_end, walk->down_end, cursor->memory + cursor->at.down,
                             walk->down_size);
}

OUTLINE void step_corner(struct cursor *cursor) {
  const struct walk *walk = cursor->walk;
  cursor->corner = cursor->next_corner;
  for (int axis = 0; axis < walk->rank; axis++) {
    const struct walk_axis *along = walk->axes + axis;
    const long start = cursor->start[axis];
    const bool carries = is_positions(walk, axis) || along->extent - start <= along->step.block;
    const long step = carries ? -start : along->step.block;
    cursor->start[axis] += step;
    cursor->next_corner.dst += step * along->dst;
    cursor->next_corner.src += step * along->src;
    if (!carries)
      break;
  }
}

INLINE struct corner at_position(const struct cursor *cursor, struct corner corner, int position) {
  if (cursor->walk->positions >= cursor->walk->down_end) {
    corner.dst += cursor->positions.dst[position];
    corner.src += cursor->positions.src[position];
  }
  return corner;
}

/* Goes through the tiles of the current positions. `tile` must be the same object each time. */
OUTLINE bool next_tile(struct cursor *cursor, struct tile *tile) {
  tile->across_is_new = tile->down_is_new = false;
  if (cursor->position == cursor->repeats) {
    if (cursor->tiles_left == 0)
      return false;
    cursor->tiles_left--;
    cursor->position = 0;
    resize_tile(cursor, tile);
    step_corner(cursor);
  }
  tile->at = at_position(cursor, cursor->corner, cursor->position++);
  const bool repeats = cursor->position < cursor->repeats;
  tile->next =
      at_position(cursor, repeats ? cursor->corner : cursor->next_corner, repeats ? cursor->position : 0);
  return true;
}

/* Padding and bad indices read as zero. */
OUTLINE void write_zeros(struct cursor *cursor, global dst_t *dst) {
  const struct table zeros = {cursor->chunk.spare, cursor->chunk.spare, cursor->chunk.zero_count};
  const long stride = cursor->walk->axes[0].dst;
  const dst_t zero = {0};
  struct tile tile;
  cursor->positions = zeros;
  forget_tables(cursor);
  rewind_tiles(cursor);
  while (next_tile(cursor, &tile))
    for (int j = 0; j < tile.down.count; j++)
      for (int i = 0; i < tile.across.count; i++) {
        global dst_t *row = dst + tile.at.dst + tile.down.dst[j] + tile.across.dst[i];
#pragma clang loop unroll(disable)
        for (long at = 0, count = tile.row; at < count; at++)
          row[at * stride] = zero;
      }
  forget_tables(cursor);
}

/* Parts often differ only in their tiles, and then the chunk and its tables serve again. */
INLINE void fetch_chunk(struct cursor *cursor, global const uchar *index, global struct board *board,
                        long number) {
  if (number == cursor->chunk_number && cursor->index_part == cursor->chunk_owner)
    return;
  read_chunk(cursor->walk, index, board, number, cursor->index_part, &cursor->chunk);
  cursor->chunk_number = number;
  cursor->chunk_owner = cursor->index_part;
  cursor->count[cursor->walk->positions] = -1;
}

/* Moves on to the next chunk in which this work-item has something to move. */
OUTLINE bool next_chunk(struct cursor *cursor, global dst_t *dst, global const uchar *index,
                        global struct board *board) {
  const struct walk *walk = cursor->walk;
  struct chunk *chunk = &cursor->chunk;
  for (;;) {
    while (cursor->chunks.first == cursor->chunks.end)
      if (!next_part(cursor, board))
        return false;
    const long number = cursor->chunks.first++;
    if (MAY_INDEX && walk->positions) {
      fetch_chunk(cursor, index, board, number);
      if (COMBINE == COMBINE_ASSIGN && chunk->zero_count)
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
}

#endif
