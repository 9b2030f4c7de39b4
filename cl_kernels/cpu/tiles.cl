/* The "tiles" strategy, for when dst and src are fast along different axes, or share only short rows: each tile
 * is read in src's order into local memory, and written from there in dst's. Both sides see long runs. */
#define SOURCE local
#define IS_STAGED 1

#include "cpu/stage.cl"
#include "cpu/write_tile.cl"

kernel void tiles(KERNEL_ARGUMENTS) {
  struct cursor cursor;
  struct tile tile;
  struct stager stager;
  struct writer writer;
  struct prefetcher prefetcher;
  struct prefetcher *ahead = walk.prefetches ? &prefetcher : 0;
  open_cursor(&cursor, &walk, (local long *)memory, (uint)get_global_id(0));
  while (next_chunk(&cursor, dst, index, board))
    while (next_tile(&cursor, &tile)) {
      if (tile.across_is_new || tile.down_is_new) {
        prepare_stager(&stager, &cursor, &tile);
        const struct table across = {tile.across.dst, stager.across.dst, tile.across.count};
        const struct table down = {tile.down.dst, stager.down.dst, tile.down.count};
        prepare_writer(&writer, &cursor, across, down, tile.row, 1);
      }
      if (ahead)
        aim_prefetcher(ahead, &cursor, &tile, writer.run_count ? 0 : dst, src);
      stage_tile(&stager, src + tile.at.src, ahead);
      write_tile(&writer, dst + tile.at.dst, stager.stage, walk.value, ahead);
    }
  if (walk.streams)
    finish_streams();
}
