/* Reads a tile from src, in src's order, into local memory, where it lies in dst's: element r of row (i, j)
 * is at j * pitch + i * row + r. */
#ifndef CLINDEX_STAGE_CL
#define CLINDEX_STAGE_CL

#include "cpu/columns.cl"

enum { STAGE_WEIGHT = 0 };

struct stager {
  local src_t *stage;
  long pitch, row;
  struct table across, down; /* their dst is the stage */
  struct columns columns;
};

OUTLINE void prepare_stager(struct stager *stager, const struct cursor *cursor, const struct tile *tile) {
  stager->stage = (local src_t *)(cursor->memory + cursor->at.stage);
  stager->pitch = cursor->walk->pitch;
  stager->row = tile->row;
  stager->across = tile->across;
  stager->across.dst = cursor->memory + cursor->at.places;
  for (int i = 0; i < tile->across.count; i++)
    stager->across.dst[i] = i * tile->row;
  if (tile->down_is_new)
    stager->columns = find_columns(cursor, tile->down, tile->row == 1);
  stager->down = tile->down;
  stager->down.dst = stager->columns.slots;
}

/* What a band writes beyond a row lands in padding, or is written again later. */
OUTLINE void stage_elements(const struct stager *stager, global const src_t *src, struct prefetcher *prefetcher) {
  const int count = stager->across.count;
  const long pitch = stager->pitch;
  for (int i = 0; i < count; i += BAND) {
    const int first = i + BAND <= pitch ? i : max(count - BAND, 0);
    long rows[BAND];
#pragma unroll
    for (int r = 0; r < BAND; r++)
      rows[r] = stager->across.src[min(first + r, count - 1)];
    stage_band(stager->stage + first, pitch, src, rows, stager->columns, prefetcher, STAGE_WEIGHT);
  }
}

LOOSE_VECTORS(words, uint);
LOOSE_VECTORS(bytes, uchar);

/* Copies rows of at least one vector. The last vector overlaps the one before it. */
#define STAGE_ROWS_AS(vector)                                                                                \
  for (int j = 0; j < down.count; j++) {                                                                     \
    local uchar *to = (local uchar *)(stage + down.dst[j]);                                                  \
    global const uchar *from = (global const uchar *)(rows + down.src[j]);                                   \
    const long last = size - (long)sizeof(vector);                                                           \
    _Pragma("clang loop unroll(disable)") for (long at = 0; at < last; at += sizeof(vector))                 \
      ((local vector *)(to + at))->lanes = ((global const vector *)(from + at))->lanes;                      \
    ((local vector *)(to + last))->lanes = ((global const vector *)(from + last))->lanes;                    \
  }

OUTLINE void stage_rows(const struct stager *stager, global const src_t *src, struct prefetcher *prefetcher) {
  const struct table across = stager->across;
  const struct table down = stager->down;
  const long size = stager->row * SRC_SIZE;
  for (int i = 0; i < across.count; i++) {
    local src_t *stage = stager->stage + across.dst[i];
    global const src_t *rows = src + across.src[i];
    prefetch_share(prefetcher, stager->row * down.count * STAGE_WEIGHT / BAND);
    if (size >= 64)
      STAGE_ROWS_AS(words16)
    else if (size >= 16)
      STAGE_ROWS_AS(words4)
    else if (size >= 8)
      STAGE_ROWS_AS(words2)
    else
      STAGE_ROWS_AS(bytes2)
  }
}

OUTLINE void stage_tile(const struct stager *stager, global const src_t *src, struct prefetcher *prefetcher) {
  if (stager->row == 1)
    stage_elements(stager, src, prefetcher);
  else
    stage_rows(stager, src, prefetcher);
}

#endif
