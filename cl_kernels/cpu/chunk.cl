/* Turns a chunk of the index into a table of offsets, leaving out what this work-item must not write. */
#ifndef CLINDEX_CHUNK_CL
#define CLINDEX_CHUNK_CL

#include "common/index.cl"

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

OUTLINE void load_positions(const struct walk *walk, global const uchar *index, long first, struct chunk *chunk) {
  const struct walk_axis fastest = walk->axes[walk->rank];
  for (int done = 0; done < chunk->count;) {
    struct place place = find_place(walk, first + done);
    int count = (int)min(place.left, (long)(chunk->count - done));
    local long *restrict values = chunk->indexed + done;
    local long *restrict linear = chunk->linear + done;
    WITH_INDEX_TYPE(walk, for (int k = 0; k < count; k++) values[k] = (long)stored[place.index + k * fastest.step.index]);
    for (int k = 0; k < count; k++)
      linear[k] = place.linear + k * (fastest.dst + fastest.src);
    done += count;
  }
}

/* Returns whether any of what it dropped was bad, not padding. */
OUTLINE bool drop_unnamed(const struct walk_index *about, struct chunk *chunk) {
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
  local long *restrict indexed = chunk->indexed;
  local long *restrict linear = chunk->linear;
  const int shift = walk->index.owner_shift;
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
  local long *restrict indexed = chunk->indexed;
  local long *restrict linear = chunk->linear;
  local long *restrict last = chunk->spare;
  int distinct = 0;
  for (long slice = 0; slice < bound; slice++)
    last[slice] = LONG_MIN;
  for (int k = 0, count = chunk->count; k < count; k++) {
    distinct += last[indexed[k]] == LONG_MIN;
    last[indexed[k]] = linear[k];
  }
  if (COMBINE == COMBINE_ADD && distinct < chunk->count)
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
  const struct walk_index about = walk->index;
  const struct walk_axis positions = walk->axes[about.axis];
  const long first = number * positions.step.block;
  const int count = (int)min(positions.step.block, positions.extent - first);
  local long *indexed = chunk->indexed;
  chunk->count = count;
  chunk->zero_count = 0;
  load_positions(walk, index, first, chunk);

  long unusual = 0;
  for (int k = 0; k < count; k++)
    unusual += ((ulong)indexed[k] >= (ulong)about.bound) | is_padding(&about, indexed[k]);
  if (unusual && drop_unnamed(&about, chunk) && !chunk->has_reported) {
    report_bad_index(walk, index, board);
    chunk->has_reported = true;
  }
  if (about.scatters && walk->index_parts > 1)
    keep_owned(walk, owner, chunk);
  if (about.sorts)
    sort_by_slice(about.bound, chunk);
  if (about.stride != 1)
    for (int k = 0, kept = chunk->count; k < kept; k++)
      indexed[k] *= about.stride;
}

INLINE struct chunk empty_chunk(const struct walk *walk, local long *memory) {
  const struct walk_memory at = walk_memory(walk);
  struct chunk chunk = {memory + at.chunk, memory + (at.chunk + at.spare) / 2, memory + at.spare, 0, 0, false};
  return chunk;
}

#endif
