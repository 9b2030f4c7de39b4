/* Combines a tile into dst, row by row down: as runs where the table across has them, else one element at a
 * time. Writes to one element of dst keep the order of the tables. */
#ifndef CLINDEX_WRITE_TILE_CL
#define CLINDEX_WRITE_TILE_CL

#include "cpu/elements.cl"
#include "cpu/write_far.cl"
#include "cpu/write_strided.cl"

/* Runs that are shorter on average cost more to set up than their elements do one by one. */
enum { SHORTEST_RUN = 6 };

/* Shorter runs have too many partly written cache lines to gain from streaming, and the processor looks
 * across several of them without being told. */
enum { SHORTEST_STREAM_BYTES = 256, SHORTEST_PREFETCH_BYTES = 1024 };

enum { SHORT_RUNS_AHEAD = 16 };

/* Without an index or a stage, every tile has a row. */
enum { HAS_ONLY_RUNS = !MAY_INDEX && !IS_STAGED };

struct writer {
  struct table across, down;
  local struct run *runs;
  int run_count;  /* 0 for one element at a time */
  int runs_ahead; /* 0 unless the runs prefetch for themselves */
  long dst_stride, src_stride;
  bool repeats_down; /* if not, the runs cover the table down too */
  bool prefetches;
  bool streams;
};

OUTLINE int find_useful_runs(struct table table, long row, long dst_stride, long src_stride,
                             local struct run *runs) {
  return find_runs(table, row, dst_stride, src_stride, row > 1 || HAS_ONLY_RUNS ? 0 : SHORTEST_RUN, runs);
}

OUTLINE void prepare_writer(struct writer *writer, const struct cursor *cursor, struct table across,
                            struct table down, long row, long src_stride) {
  const struct walk *walk = cursor->walk;
  long dst_stride = walk->axes[0].dst;
  /* A reversed or constant index makes a run too. */
  if (walk->axes[0].extent == 1 && across.count >= SHORTEST_RUN) {
    const long dst_step = across.dst[SHORTEST_RUN - 1] - across.dst[SHORTEST_RUN - 2];
    const long src_step = across.src[SHORTEST_RUN - 1] - across.src[SHORTEST_RUN - 2];
    if (dst_step == 1 && (src_step == 0 || src_step == -1))
      src_stride = src_step;
    if (REDUCES && dst_step == 0 && src_step == 1 && src_stride == 1)
      dst_stride = 0;
  }
  writer->across = across;
  writer->down = down;
  writer->dst_stride = dst_stride;
  writer->src_stride = COMBINE == COMBINE_FILL ? 1 : src_stride;
  writer->runs = (local struct run *)(cursor->memory + cursor->at.write_runs);
  writer->run_count = find_useful_runs(across, row, dst_stride, src_stride, writer->runs);
  writer->repeats_down = writer->run_count != 1;
  long elements = row * across.count;
  if (!writer->repeats_down) {
    const struct run run = writer->runs[0];
    writer->run_count = find_useful_runs(down, run.length, dst_stride, src_stride, writer->runs);
    elements *= down.count;
#pragma clang loop vectorize(disable) unroll(disable)
    for (int number = 0; number < writer->run_count; number++) {
      writer->runs[number].dst += run.dst;
      writer->runs[number].src += run.src;
    }
  }
  const long run_bytes = writer->run_count && dst_stride == 1 && writer->src_stride == 1
                             ? elements / writer->run_count * DST_SIZE
                             : 0;
  writer->prefetches = walk->prefetches;
  writer->streams = walk->streams && run_bytes >= SHORTEST_STREAM_BYTES;
  const bool is_long = writer->streams || (walk->prefetches && run_bytes >= SHORTEST_PREFETCH_BYTES);
  writer->runs_ahead = is_long ? (int)divide_up(AHEAD_BYTES, run_bytes) : 0;
}

/* Runs `statement` with `to`, `from` and `length` for each run. */
#define FOR_EACH_RUN(statement)                                                                              \
  for (int j = 0; j < rows; j++) {                                                                           \
    global dst_t *dst_row = dst + (writer.repeats_down ? writer.down.dst[j] : 0);                            \
    SOURCE const src_t *src_row = src + (writer.repeats_down ? writer.down.src[j] : 0);                      \
    for (int number = 0; number < writer.run_count; number++) {                                              \
      global dst_t *to = dst_row + writer.runs[number].dst;                                                  \
      SOURCE const src_t *from = src_row + writer.runs[number].src;                                          \
      const long length = writer.runs[number].length;                                                        \
      statement;                                                                                             \
    }                                                                                                        \
  }

/* A run some way ahead of the one that is being written. It stops at the tile's last. */
struct scout {
  int row, run;
};

INLINE struct scout start_scout(const struct writer *writer, int rows, int lead) {
  const struct scout scout = {min((lead - 1) / writer->run_count, rows - 1), (lead - 1) % writer->run_count};
  return scout;
}

INLINE struct ahead advance_scout(struct scout *scout, const struct writer *writer, int rows,
                                  global dst_t *dst, SOURCE const src_t *src) {
  if (scout->run + 1 < writer->run_count) {
    scout->run++;
  } else if (scout->row + 1 < rows) {
    scout->row++;
    scout->run = 0;
  }
  if (writer->repeats_down) {
    dst += writer->down.dst[scout->row];
    src += writer->down.src[scout->row];
  }
  struct ahead ahead = {(size_t)(dst + writer->runs[scout->run].dst),
                        (size_t)(src + writer->runs[scout->run].src)};
  return ahead;
}

INLINE void prefetch_run(struct ahead run, long length) {
  prefetch_bytes(run.dst, length * DST_SIZE);
  if (COMBINE != COMBINE_FILL)
    prefetch_bytes(run.src, length * SRC_SIZE);
}

OUTLINE void write_tile(const struct writer *prepared, global dst_t *dst, SOURCE const src_t *src,
                        struct wide value, struct prefetcher *prefetcher) {
  const struct writer writer = *prepared;
  const int rows = writer.repeats_down ? writer.down.count : 1;
  if (!HAS_ONLY_RUNS && writer.run_count == 0) {
    write_elements(writer.across, writer.down, dst, src, value, prefetcher);
  } else if (REDUCES && writer.dst_stride == 0) {
    FOR_EACH_RUN(write_into_one(to, from, length, value))
  } else if (writer.dst_stride != 1 || writer.src_stride != 1) {
    if (writer.dst_stride == 1 && writer.src_stride == 0)
      FOR_EACH_RUN(write_from_stride(to, from, length, 0, value))
    else if (writer.dst_stride == 1 && writer.src_stride == -1)
      FOR_EACH_RUN(write_from_stride(to, from, length, -1, value))
#if !SAME_DTYPE && SRC_SIZE == 1 && !IS_STAGED
    else if (writer.dst_stride == 1 && writer.src_stride == 3)
      FOR_EACH_RUN(write_from_stride(to, from, length, 3, value))
    else if (writer.dst_stride == 1 && writer.src_stride == 4)
      FOR_EACH_RUN(write_from_stride(to, from, length, 4, value))
#endif
    else
      FOR_EACH_RUN(write_strided(to, from, length, writer.dst_stride, writer.src_stride, value))
  } else if (writer.runs_ahead) {
    /* A caller's host pointer can leave elements astride cache lines. */
    const bool streams = writer.streams && (size_t)dst % DST_SIZE == 0;
    struct scout next = start_scout(&writer, rows, writer.runs_ahead);
    struct scout later = start_scout(&writer, rows, writer.runs_ahead + 2);
    FOR_EACH_RUN(write_far(to, from, length, advance_scout(&next, &writer, rows, dst, src),
                           advance_scout(&later, &writer, rows, dst, src), streams, value, prefetcher))
  } else if (!IS_STAGED && writer.prefetches) {
    struct scout next = start_scout(&writer, rows, SHORT_RUNS_AHEAD);
    FOR_EACH_RUN(prefetch_run(advance_scout(&next, &writer, rows, dst, src), length);
                 write_dense(to, from, length, value))
  } else {
    FOR_EACH_RUN(prefetch_share(IS_STAGED ? prefetcher : 0, length); write_dense(to, from, length, value))
  }
}

#endif
