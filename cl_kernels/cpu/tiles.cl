/* The "tiles" strategy, for when dst and src are fast along different axes, or share only short rows: each tile
 * is read in src's order into local memory, and written from there in dst's. Both sides see long runs. */
#define SOURCE local
#define IS_STAGED 1

#include "cpu/stage.cl"
#include "cpu/write_tile.cl"

kernel void tiles(KERNEL_ARGUMENTS) {
  UNPACK_ARGUMENTS;
  struct cursor cursor;
  struct tile tile;
  struct stager stager;
  struct writer writer;
  open_cursor(&cursor, walk, (local long *)memory, (int)get_global_id(0));
  while (next_chunk(&cursor, dst, index, faults))
    while (next_tile(&cursor, &tile)) {
      if (tile.is_new) {
        prepare_stager(&stager, walk, cursor.memory, &tile);
        const struct table across = {tile.across.dst, stager.across.dst, tile.across.count};
        const struct table down = {tile.down.dst, stager.down.dst, tile.down.count};
        prepare_writer(&writer, walk, cursor.memory, across, down, tile.row, 1);
      }
      stage_tile(&stager, src + tile.src);
      write_tile(&writer, dst + tile.dst, stager.stage, value);
    }
  if (walk->streams)
    finish_streams();
}
