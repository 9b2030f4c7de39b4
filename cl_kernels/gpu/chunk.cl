/* Turns a chunk of entries into what a tile needs: where each row of the stage comes from, and what goes to
 * each slice of dst. */
#ifndef CLINDEX_GPU_CHUNK_CL
#define CLINDEX_GPU_CHUNK_CL

#include "gpu/entries.cl"

/* A target is an offset in dst and a code: the slot of its first row, then the number of rows that it takes.
 * A sum whose run is longer than a chunk rests in a spare row of the stage between chunks. */
enum { ROWS_SHIFT = 16, IS_RESUMED = 1 << 30 };
#define IS_PAUSED (1U << 31)
#define IS_ZERO IS_PAUSED

INLINE uint rows_of(uint code) {
  return code >> ROWS_SHIFT & MOST_ALONG;
}

/* The positions that one work-group answers for. */
struct span {
  offset_t first, end;
  offset_t foreign; /* the slice of a run that began earlier, and is another work-group's */
};

/* A sum belongs to the work-group in whose span its run begins, however far it goes on. */
INLINE struct span find_span(const struct grid *grid, global const uchar *index, offset_t number) {
  const offset_t length = (offset_t)grid->length;
  struct span span = {number * (offset_t)grid->as.tiles.span, 0, NOWHERE};
  span.end = min(span.first + (offset_t)grid->as.tiles.span, length);
#if REDUCES
  global const pair_t *list = list_of(grid, index);
  if (span.first > 0)
    span.foreign = list[span.first - 1].x;
  if (span.end < length) {
    const pair_t last = list[span.end - 1];
    if (last.x != span.foreign && has_slice(grid, last))
      span.end = run_end(list, span.end - 1, last.x, length);
  }
#endif
  return span;
}

INLINE uint target_code(const struct grid *grid, global const uchar *index, struct span span, offset_t start,
                        uint row, pair_t entry) {
  const struct tiles *tiles = &grid->as.tiles;
  const offset_t position = start + row;
  const bool is_resumed = REDUCES && !tiles->rows && row == 0 && start != span.first;
  if (!is_resumed && !writes_slice(grid, index, position, entry))
    return 0;
  if (!has_slice(grid, entry))
    return IS_ZERO | 1 << ROWS_SHIFT;
  const uint slot = (uint)(!tiles->rows ? row : grid->index.scatters ? entry.y : entry.x) * tiles->pitch;
  if (!REDUCES)
    return slot | 1 << ROWS_SHIFT;
  const offset_t staged_end = tiles->rows ? span.end : start + tiles->chunk;
  const offset_t end = run_end(list_of(grid, index), position, entry.x, min(staged_end + 1, span.end));
  return slot | (uint)(min(end, staged_end) - position) << ROWS_SHIFT | (is_resumed ? IS_RESUMED : 0) |
         (end > staged_end ? IS_PAUSED : 0);
}

/* A source is the offset of the tile's first word in src, or NOWHERE if the row is not needed. */
INLINE void read_chunk(const struct grid *grid, global const uchar *index, struct piece piece,
                       struct span span, offset_t start, uint count, local pair_t *targets,
                       local offset_t *sources, offset_t *bad) {
  FOR_MY_SHARE(row, count) {
    const pair_t entry = read_entry(grid, index, start + row, bad);
    const pair_t offsets = offsets_of(grid, entry);
    const uint code = target_code(grid, index, span, start, row, entry);
    const bool is_needed = REDUCES ? entry.x != span.foreign : code != 0;
    targets[row] = (pair_t)(offsets.x, code);
    if (!grid->as.tiles.rows)
      sources[row] = is_needed && has_slice(grid, entry) ? piece.src + offsets.y : NOWHERE;
  }
}

#endif
