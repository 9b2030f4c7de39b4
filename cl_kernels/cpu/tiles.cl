/* The "tiles" strategy: each tile is transposed into local memory, a band at a time, and written from there
 * in dst's order while the next is prefetched. Both sides see long runs. Its tiles have no row. */
#define SOURCE local
#define IS_STAGED 1

#include "cpu/columns.cl"
#include "cpu/write_tile.cl"

/* What a band writes beyond a row of the stage lands in padding, or is written again later. */
OUTLINE void stage_tile(local src_t *stage, long pitch, global const src_t *src, struct table across,
                        struct columns columns, local long *padded) {
#pragma clang loop vectorize(disable) unroll(disable)
  for (int r = 0; across.count < BAND && r < BAND; r++)
    padded[r] = across.src[r < across.count ? r : 0];
  for (int i = 0; i < across.count; i += BAND) {
    const int first = max(min(i, across.count - BAND), 0);
    stage_band(stage + first, pitch, src, across.count < BAND ? padded : across.src + first, columns, 0, 0);
  }
}

KERNEL void tiles(KERNEL_ARGUMENTS) {
  struct cursor cursor;
  struct tile tile;
  struct columns columns;
  struct writer writer;
  struct prefetcher prefetcher;
  struct prefetcher *ahead = walk.prefetches ? &prefetcher : 0;
  open_cursor(&cursor, &walk, (local long *)memory, (uint)get_global_id(0));
  local src_t *stage = (local src_t *)(cursor.memory + cursor.at.stage);
  local long *places = cursor.memory + cursor.at.places;
  for (int i = 0; i < walk.across_size; i++)
    places[i] = i;
  while (next_chunk(&cursor, dst, index, board))
    while (next_tile(&cursor, &tile)) {
      if (tile.down_is_new)
        columns = find_columns(&cursor, tile.down);
      if (tile.across_is_new || tile.down_is_new) {
        const struct table across = {tile.across.dst, places, tile.across.count};
        const struct table down = {tile.down.dst, columns.slots, tile.down.count};
        prepare_writer(&writer, &cursor, across, down, 1, 1);
      }
      if (ahead)
        aim_prefetcher(ahead, &cursor, &tile, writer.runs_ahead ? 0 : dst, src);
      stage_tile(stage, walk.pitch, src + tile.at.src, tile.across, columns, places + walk.across_size);
      write_tile(&writer, dst + tile.at.dst, stage, walk.value, ahead);
    }
  if (walk.streams)
    finish_streams();
}
