/* Reads a tile from src, in src's order, into local memory, where it lies in dst's: element r of row (i, j)
 * is at j * pitch + i * row + r. */
#ifndef CLINDEX_STAGE_CL
#define CLINDEX_STAGE_CL

#include "cpu/cursor.cl"
#include "cpu/runs.cl"
#include "cpu/transpose.cl"

struct stager {
  local src_t *stage;
  long pitch, row;
  struct table across, down; /* their dst is the stage */
  local struct run *runs;    /* of the table down */
  int run_count;
  struct spans spans;
};

static void prepare_stager(struct stager *stager, const struct walk *walk, local long *memory, const struct tile *tile) {
  const struct walk_memory at = walk_memory(walk);
  const struct table across = {memory + at.read_runs, tile->across.src, tile->across.count};
  const struct table down = {across.dst + walk->across_size, tile->down.src, tile->down.count};
  const long pitch = walk->pitch;
  const long row = tile->row;
  for (int i = 0; i < across.count; i++)
    across.dst[i] = i * row;
  for (int j = 0; j < down.count; j++)
    down.dst[j] = j * pitch;
  stager->stage = (local src_t *)(memory + at.stage);
  stager->pitch = pitch;
  stager->row = row;
  stager->across = across;
  stager->down = down;
  stager->runs = (local struct run *)(down.dst + walk->down_size);
  stager->run_count = row == 1 ? find_runs(down, 1, pitch, 1, INT_MAX, stager->runs) : 0;
  stager->spans.count = 0;
  if (walk->prefetches)
    stager->spans = find_spans(down.src, down.count, row, SRC_SIZE, (local struct span *)(memory + at.src_spans));
}

/* A band is 16 entries across. While one is staged, the next is prefetched, an entry at a time. */
struct lookahead {
  int next, end;
  long credit;
};

INLINE void look_ahead(struct lookahead *ahead, const struct stager *stager, global const src_t *src, long columns) {
  for (ahead->credit += columns * BAND; ahead->credit > 0 && ahead->next < ahead->end; ahead->credit -= stager->down.count)
    prefetch_spans((size_t)(src + stager->across.src[ahead->next++]), stager->spans);
}

/* A band always writes 16 elements to a row. What is too many lands in padding, or is written again later. */
static void stage_elements(const struct stager *prepared, global const src_t *src) {
  const struct stager stager = *prepared;
  const int count = stager.across.count;
  const long pitch = stager.pitch;
  for (int i = 0; i < count; i += BAND) {
    const int first = i + BAND <= pitch ? i : max(count - BAND, 0);
    struct lookahead ahead = {i + BAND, stager.spans.count ? min(i + 2 * BAND, count) : 0, 0};
    long rows[BAND];
#pragma unroll
    for (int r = 0; r < BAND; r++)
      rows[r] = stager.across.src[min(first + r, count - 1)];
    for (int number = 0; number < stager.run_count; number++) {
      const struct run run = stager.runs[number];
      local src_t *to = stager.stage + run.dst + first;
      global const src_t *from = src + run.src;
      long at = 0;
#if SRC_SIZE < 16
      for (; at + 16 <= run.length; at += 16) {
        look_ahead(&ahead, &stager, src, 16);
        stage_16_columns(to + at * pitch, pitch, from + at, rows);
      }
      while (run.length >= 4 && at + 1 < run.length) {
        look_ahead(&ahead, &stager, src, 4);
        at = min(at, run.length - 4);
        stage_4_columns(to + at * pitch, pitch, from + at, rows);
        at += 4;
      }
#endif
#pragma clang loop vectorize(disable) unroll(disable)
      for (; at < run.length; at++) {
        look_ahead(&ahead, &stager, src, 1);
        stage_1_column(to + at * pitch, from + at, rows);
      }
    }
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

static void stage_rows(const struct stager *stager, global const src_t *src) {
  const struct table across = stager->across;
  const struct table down = stager->down;
  const long size = stager->row * SRC_SIZE;
  const int lead = (int)min(divide_up(AHEAD_BYTES, size * down.count), (long)BAND);
  for (int i = 0; i < across.count; i++) {
    local src_t *stage = stager->stage + across.dst[i];
    global const src_t *rows = src + across.src[i];
    if (i + lead < across.count)
      prefetch_spans((size_t)(src + across.src[i + lead]), stager->spans);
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

static void stage_tile(const struct stager *stager, global const src_t *src) {
  if (stager->row == 1)
    stage_elements(stager, src);
  else
    stage_rows(stager, src);
}

#endif
