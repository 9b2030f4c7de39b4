/* The "staged" and "picks" strategies: a work-group reads a tile into local memory in src's order, and writes
 * it in dst's. The stage has a row for each entry of a chunk, or for "picks" one for each slice of src, from
 * which chunk after chunk takes its own. */
#include "gpu/chunk.cl"
#include "gpu/tables.cl"

union slot {
  src_word word;
#if REDUCES
  struct sums sums;
#endif
};

struct tile {
  local pair_t *read, *write, *targets;
  local offset_t *sources;
  local union slot *stage;
  struct piece piece;
  bool is_indexed;
  offset_t start; /* of the chunk, along the long axis */
  uint count;
};

INLINE void read_batch(const struct grid *grid, const struct tile *tile, global const src_word *src,
                       pair_t inner, uint outer, uint step) {
  const struct tiles *tiles = &grid->as.tiles;
  const uint rows = tiles->rows ? tiles->rows : tile->count;
  src_word words[BATCH];
  uint slots[BATCH];
  FOR_BATCH {
    const pair_t cell = inner + outer_cell(tile->read, &tiles->read, outer + k * step);
    const offset_t source =
        tile->is_indexed && !tiles->rows ? tile->sources[min(along_of(cell), rows - 1)] : tile->piece.src;
    const bool is_read = (along_of(cell) < rows) & (source != NOWHERE);
    slots[k] = is_read ? slot_of(cell) : MOST_SLOTS;
    words[k] = is_read ? src[source + cell.x] : zero_word();
  }
  FOR_BATCH
  if (slots[k] != MOST_SLOTS)
    tile->stage[slots[k]].word = words[k];
}

#if REDUCES

/* The rows of a run follow one another, unless the stage is in src's order. */
INLINE void add_rows(const struct grid *grid, const struct tile *tile, global const pair_t *list,
                     global dst_word *to, dst_word old, pair_t cell, uint code) {
  const struct tiles *tiles = &grid->as.tiles;
  local union slot *column = tile->stage + slot_of(cell);
  local union slot *spare = column + tiles->chunk * tiles->pitch;
  struct sums sums = code & IS_RESUMED ? spare->sums : begin_sums(old, grid->index.excludes_self);
  add_word(&sums, column[code % MOST_SLOTS].word, grid->value);
#pragma unroll 4
  for (uint term = 1; term < rows_of(code); term++) {
    const uint row = tiles->rows ? (uint)list[tile->start + along_of(cell) + term].y : along_of(cell) + term;
    add_word(&sums, column[row * tiles->pitch].word, grid->value);
  }
  if (code & IS_PAUSED) {
    spare->sums = sums;
    return;
  }
  const offset_t position = tile->start + along_of(cell);
  const offset_t earlier =
      COMBINE == COMBINE_MEAN && code & IS_RESUMED ? position - run_start(list, position) : 0;
  *to = finish_sums(&sums, earlier + rows_of(code) + !grid->index.excludes_self);
}

#endif

INLINE void write_batch(const struct grid *grid, const struct tile *tile, global const uchar *index,
                        global dst_word *dst, pair_t inner, uint outer, uint step) {
  pair_t cells[BATCH];
  uint codes[BATCH];
  FOR_BATCH {
    cells[k] = inner + outer_cell(tile->write, &grid->as.tiles.write, outer + k * step);
    const uint along = along_of(cells[k]);
    const pair_t target =
        tile->is_indexed ? tile->targets[min(along, tile->count - 1)] : (pair_t)(0, 1 << ROWS_SHIFT);
    cells[k].x += target.x;
    codes[k] = along < tile->count ? (uint)target.y : 0;
  }
#if REDUCES
  dst_word old[BATCH];
  FOR_BATCH
  old[k] = codes[k] && !(codes[k] & IS_RESUMED) ? dst[cells[k].x] : zero_word();
  FOR_BATCH
  if (codes[k])
    add_rows(grid, tile, list_of(grid, index), dst + cells[k].x, old[k], cells[k], codes[k]);
#else
  FOR_BATCH
  if (codes[k])
    dst[cells[k].x] = moved_word(
        codes[k] & IS_ZERO ? zero_word() : tile->stage[slot_of(cells[k]) + codes[k] % MOST_SLOTS].word,
        grid->value);
#endif
}

INLINE void read_tile(const struct grid *grid, const struct tile *tile, global const src_word *src) {
  const struct tile_order *order = &grid->as.tiles.read;
  const struct share share = find_share(order);
  for (uint at = share.inner; at < order->inner; at += get_local_size(0)) {
    const pair_t inner = tile->read[at];
    for (uint outer = share.outer; outer < order->outer; outer += BATCH * share.step)
      read_batch(grid, tile, src, inner, outer, share.step);
  }
}

INLINE void write_tile(const struct grid *grid, const struct tile *tile, global const uchar *index,
                       global dst_word *dst) {
  const struct tile_order *order = &grid->as.tiles.write;
  const struct share share = find_share(order);
  for (uint at = share.inner; at < order->inner; at += get_local_size(0)) {
    const pair_t inner = tile->write[at] + (pair_t)(tile->piece.dst, 0);
    for (uint outer = share.outer; outer < order->outer; outer += BATCH * share.step)
      write_batch(grid, tile, index, dst, inner, outer, share.step);
  }
}

/* Every loop that has a barrier runs at least once: some compilers go wrong on barriers under conditions. */
kernel void staged(KERNEL_ARGUMENTS) {
  const struct tiles *tiles = &grid.as.tiles;
  const struct tile_memory at = tile_memory(&grid);
  local pair_t *pairs = (local pair_t *)memory;
  struct tile tile;
  tile.read = pairs + at.read;
  tile.write = pairs + at.write;
  tile.targets = pairs + at.targets;
  tile.sources = (local offset_t *)(pairs + at.sources);
  tile.stage = (local union slot *)(pairs + at.stage);
  tile.is_indexed = MAY_INDEX && grid.positions != NO_AXIS;
  offset_t bad = NOWHERE;
  offset_t number = get_group_id(0);
  do {
    tile.piece = find_piece(&grid, number);
    const struct span span = find_span(&grid, index, tile.piece.along);
    fill_tables(tile.read, &tiles->read, tile.piece.ends);
    fill_tables(tile.write, &tiles->write, tile.piece.ends);
    tile.start = span.first;
    do {
      tile.count = (uint)min(span.end - tile.start, (offset_t)tiles->chunk);
      if (tile.is_indexed)
        read_chunk(&grid, index, tile.piece, span, tile.start, tile.count, tile.targets, tile.sources, &bad);
      barrier(CLK_LOCAL_MEM_FENCE);
      if (!tiles->rows || tile.start == span.first)
        read_tile(&grid, &tile, src);
      barrier(CLK_LOCAL_MEM_FENCE);
      write_tile(&grid, &tile, index, dst);
      /* The work-item that finishes a paused sum is not the one that read dst for it. */
      barrier(REDUCES ? CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE);
      tile.start += tiles->chunk;
    } while (tile.start < span.end);
    number += get_num_groups(0);
  } while (IS_DEEP && number < (offset_t)grid.pieces);
#if MAY_INDEX && !REDUCES
  report_bad_index(&grid, index, board, (local offset_t *)memory, bad);
#endif
}
