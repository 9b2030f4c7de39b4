/* Turns a chunk of the index into a table of offsets, leaving out what this work-item must not write. */
#ifndef CLINDEX_CHUNK_CL
#define CLINDEX_CHUNK_CL

#include "cpu/eights.cl"
#include "cpu/places.cl"

struct table {
  local long *dst, *src;
  int count;
};

struct chunk {
  local long *indexed, *linear;
  local long *spare; /* after reading: the offsets in dst of the slices that get zeros */
  int count, zero_count;
  bool has_reported;
};

INLINE ulong scramble(long key) {
  return (ulong)key * 0x9e3779b97f4a7c15UL;
}

#define EIGHT_AT(address) (((local longs8 *)(address))->lanes)

INLINE void load_values(local long *RESTRICT values, const struct walk *walk, global const uchar *index,
                        long start, long stride, int count) {
  WITH_INDEX_TYPE(&walk->index,
                  _Pragma("clang loop vectorize_width(8) interleave_count(1)") for (int k = 0; k < count; k++)
                      values[k] = (long)stored[start + k * stride]);
}

/* The chunk's tables are padded, so vectors may run past their end. */
OUTLINE void load_positions(const struct walk *walk, global const uchar *index, long first,
                            struct chunk *chunk) {
  const struct walk_axis fastest = walk->axes[walk->rank];
  const long step = fastest.dst + fastest.src;
  for (int done = 0; done < chunk->count;) {
    const struct place place = find_place(walk, first + done);
    const int count = (int)min(place.left, (long)(chunk->count - done));
    if (fastest.step.index == 1)
      load_values(chunk->indexed + done, walk, index, place.index, 1, count);
    else
      WITH_INDEX_TYPE(&walk->index,
                      _Pragma("clang loop vectorize(disable) unroll(disable)") for (int k = 0; k < count; k++)
                          chunk->indexed[done + k] = (long)stored[place.index + k * fastest.step.index]);
    local long *linear = chunk->linear + done;
    long8 offsets = place.linear + step * COUNTING;
#pragma clang loop unroll(disable)
    for (int k = 0; k < count; k += 8, offsets += 8 * step)
      EIGHT_AT(linear + k) = offsets;
    done += count;
  }
}

/* Whether any value is negative, too large or padding. */
INLINE bool has_unusual(const struct index_source *about, local long *values, int count) {
  long8 signs = 0;
  EIGHT_AT(values + count) = values[0];
#pragma clang loop unroll(disable)
  for (int k = 0; k < count; k += 8)
    signs |= unusual_signs(about, EIGHT_AT(values + k));
  return is_any_negative(signs);
}

/* Returns whether any of what it dropped was bad, not padding. */
OUTLINE bool drop_unnamed(const struct index_source *about, struct chunk *chunk) {
  bool is_bad = false;
  int kept = 0;
  for (int k = 0; k < chunk->count; k++) {
    long stored = chunk->indexed[k];
    if (names_a_slice(about, stored)) {
      chunk->indexed[kept] = slice_of(about, stored);
      chunk->linear[kept++] = chunk->linear[k];
    } else {
      is_bad |= !is_padding(about, stored);
      if (!about->scatters)
        chunk->spare[chunk->zero_count++] = chunk->linear[k];
    }
  }
  chunk->count = kept;
  return is_bad;
}

/* Each slice has one owner, which makes all of its writes in order. */
OUTLINE void keep_owned(const struct walk *walk, int owner, struct chunk *chunk) {
  local long *RESTRICT indexed = chunk->indexed;
  local long *RESTRICT linear = chunk->linear;
  const int shift = walk->owner_shift;
  const ulong owners = (ulong)walk->index_parts;
  int kept = 0;
  for (int k = 0, count = chunk->count; k < count; k++) {
    long slice = indexed[k];
    indexed[kept] = slice;
    linear[kept] = linear[k];
    kept += (scramble(slice >> shift) >> 32) * owners >> 32 == (ulong)owner;
  }
  chunk->count = kept;
}

/* Of repeated writes only the last is kept. A sum with repeats stays as it is. */
OUTLINE void sort_by_slice(long bound, struct chunk *chunk) {
  local long *RESTRICT indexed = chunk->indexed;
  local long *RESTRICT linear = chunk->linear;
  local long *RESTRICT last = chunk->spare;
  int distinct = 0;
  for (long slice = 0; slice < bound; slice++)
    last[slice] = LONG_MIN;
  for (int k = 0, count = chunk->count; k < count; k++) {
    distinct += last[indexed[k]] == LONG_MIN;
    last[indexed[k]] = linear[k];
  }
  if (REDUCES && distinct < chunk->count)
    return;
  for (long slice = 0, kept = 0; kept < distinct; slice++) {
    indexed[kept] = slice;
    linear[kept] = last[slice];
    kept += last[slice] != LONG_MIN;
  }
  chunk->count = distinct;
}

OUTLINE void read_chunk(const struct walk *walk, global const uchar *index, global struct board *board,
                        long number, int owner, struct chunk *chunk) {
  const struct index_source about = walk->index;
  const struct walk_axis positions = walk->axes[walk->positions];
  const long first = number * positions.step.block;
  const int count = (int)min(positions.step.block, positions.extent - first);
  local long *indexed = chunk->indexed;
  chunk->count = count;
  chunk->zero_count = 0;
  load_positions(walk, index, first, chunk);

  if (has_unusual(&about, indexed, count) && drop_unnamed(&about, chunk) && !chunk->has_reported) {
    report_bad_index(walk, index, board);
    chunk->has_reported = true;
  }
  if (about.scatters && walk->index_parts > 1)
    keep_owned(walk, owner, chunk);
  if (walk->sorts)
    sort_by_slice(about.bound, chunk);
  if (about.stride != 1)
#pragma clang loop unroll(disable)
    for (int k = 0, kept = chunk->count; k < kept; k += 8)
      EIGHT_AT(indexed + k) = as_long8(as_ulong8(EIGHT_AT(indexed + k)) * (ulong)about.stride);
}

INLINE struct chunk empty_chunk(const struct walk *walk, local long *memory) {
  const struct walk_memory at = walk_memory(walk);
  struct chunk chunk = {
      memory + at.chunk, memory + (at.chunk + at.spare) / 2, memory + at.spare, 0, 0, false};
  return chunk;
}

#endif
