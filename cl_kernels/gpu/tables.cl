/* Goes through the words of a tile in the order of one tensor. A word's place is the sum of a cell from an
 * inner table and one from an outer table, so the work of taking numbers apart is done for few of them. */
#ifndef CLINDEX_TABLES_CL
#define CLINDEX_TABLES_CL

#include "gpu/grid.cl"

/* A cell is an offset and a code (grid.h). Beyond the tensor's edge, its coordinate is MOST_ALONG or more. */
INLINE uint along_of(pair_t cell) {
  return (uint)cell.y >> ALONG_SHIFT;
}

INLINE uint slot_of(pair_t cell) {
  return (uint)cell.y % MOST_SLOTS;
}

INLINE void fill_tables(local pair_t *tables, const struct tile_order *order, uint ends) {
  FOR_MY_SHARE(entry, cells_in(order)) {
    const bool is_outer = entry >= order->inner;
    uint number = is_outer ? entry - order->inner : entry;
    pair_t cell = 0;
    bool is_beyond = entry == order->inner + order->outer;
    FOR_EACH_AXIS(at, order->rank, TILE_AXES) {
      const struct tile_axis *axis = &order->axes[at];
      const uint block = axis->limits % BLOCK_LIMIT;
      const uint last = axis->limits / BLOCK_LIMIT % BLOCK_LIMIT;
      const bool is_last = ends >> (axis->limits / BLOCK_LIMIT / BLOCK_LIMIT) & 1;
      const uint own = (at >= order->split) == is_outer ? number : 0;
      const uint slower = divide(own, block, axis->reciprocal);
      const uint coordinate = own - slower * block;
      number += slower - own;
      cell += coordinate * (pair_t)((offset_t)axis->stride, axis->code);
      is_beyond |= coordinate >= (is_last ? last : block);
    }
    tables[entry] = is_beyond ? (pair_t)(0, MOST_ALONG << ALONG_SHIFT) : cell;
  }
}

/* A work-item keeps to one inner cell, and takes every `step`th outer one from its first. */
struct share {
  uint inner, outer, step;
};

INLINE struct share find_share(const struct tile_order *order) {
  struct share share;
  share.step = max(divide(get_local_size(0), order->inner, order->reciprocal), 1U);
  share.outer = divide(get_local_id(0), order->inner, order->reciprocal);
  share.inner = share.outer < share.step ? get_local_id(0) - share.outer * order->inner : order->inner;
  return share;
}

/* The last outer cell is followed by one that is beyond the edge. */
INLINE pair_t outer_cell(local const pair_t *tables, const struct tile_order *order, uint outer) {
  return tables[order->inner + min(outer, order->outer)];
}

#endif
