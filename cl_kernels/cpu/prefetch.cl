/* Prefetches the next tile a few lines at a time, each side in its own order, while this one is moved. */
#ifndef CLINDEX_PREFETCH_CL
#define CLINDEX_PREFETCH_CL

#include "cpu/cursor.cl"
#include "cpu/hints.cl"
#include "cpu/runs.cl"

/* An axis along which spans repeat: by a stride, or at the listed offsets. */
struct level {
  long stride;
  local const long *offsets;
  int count, at;
};

/* A tile with more separate axes than this is prefetched only in part. */
enum { LEVELS = 4 };

/* The cache lines of one side of a tile: a span of bytes, and its repeats. */
struct lines {
  long first, bytes, size;
  struct level levels[LEVELS];
  long outer_count; /* the repeats of the first level */
  long pace;        /* lines for each element that is moved */
  /* Where the prefetching has got to. */
  size_t base, outer, line, last;
  long outer_left, credit;
};

struct prefetcher {
  struct lines dst, src;
};

enum { ONE_LINE = 1 << 16 }; /* the unit of pace and credit */

/* The tile's axes that move on this side, as levels, from the fastest. Listed offsets have their mean
 * distance as a stride. */
OUTLINE int sort_levels(const struct cursor *cursor, bool is_dst, struct level *levels,
                        struct bounds *listed) {
  const struct walk *walk = cursor->walk;
  int count = 0;
  for (int axis = 0; axis < walk->down_end; axis++) {
    struct level level = {is_dst ? walk->axes[axis].dst : walk->axes[axis].src, 0, (int)cursor->count[axis],
                          0};
    if (is_positions(walk, axis)) {
      level.offsets = is_dst ? cursor->positions.dst : cursor->positions.src;
      level.count = cursor->positions.count;
      *listed = find_bounds(level.offsets, level.count);
      level.stride = divide_up(listed->high - listed->low, max(level.count - 1, 1));
    } else if (level.count == 1 || level.stride == 0) {
      continue;
    }
    int at = count++;
    for (; at > 0 && abs(levels[at - 1].stride) > abs(level.stride); at--)
      levels[at] = levels[at - 1];
    levels[at] = level;
  }
  return count;
}

OUTLINE void find_lines(struct lines *lines, const struct cursor *cursor, bool is_dst, long size,
                        long elements) {
  struct level levels[WALK_AXES];
  struct bounds listed = {0, 0};
  const int count = sort_levels(cursor, is_dst, levels, &listed);
  const struct level none = {0, 0, 1, 0};
  lines->first = 0;
  lines->bytes = lines->size = size;
  lines->outer_count = 1;
  int next = 0;
  for (; next < count && (long)abs(levels[next].stride) * size <= lines->bytes + LINE_BYTES - size; next++) {
    const long reach = (levels[next].count - 1) * levels[next].stride;
    lines->first += (levels[next].offsets ? listed.low : min(reach, 0L)) * size;
    lines->bytes += (levels[next].offsets ? listed.high - listed.low : (long)abs(reach)) * size;
  }
  for (int level = 0; level < LEVELS; level++, next++) {
    lines->levels[level] = next < count ? levels[next] : none;
    lines->outer_count *= level ? lines->levels[level].count : 1;
  }
  const long spans = lines->outer_count * lines->levels[0].count;
  lines->pace = divide_up(spans * (lines->bytes + LINE_BYTES - size) * (ONE_LINE / LINE_BYTES), elements);
}

INLINE void aim_lines(struct lines *lines, size_t base) {
  lines->base = base + lines->first;
  lines->line = 1;
  lines->last = 0;
  lines->outer_left = lines->outer_count;
  lines->credit = 0;
  for (int level = 0; level < LEVELS; level++)
    lines->levels[level].at = level ? 0 : lines->levels[0].count;
}

/* Call it for each tile. A side that is NULL is left out, and must be so for as long as the tables stay. */
OUTLINE void aim_prefetcher(struct prefetcher *prefetcher, const struct cursor *cursor,
                            const struct tile *tile, global const dst_t *dst, global const src_t *src) {
  if (tile->across_is_new || tile->down_is_new) {
    const long elements = tile->row * tile->across.count * tile->down.count;
    find_lines(&prefetcher->dst, cursor, true, DST_SIZE, elements);
    find_lines(&prefetcher->src, cursor, false, SRC_SIZE, elements);
    prefetcher->dst.pace *= dst != 0;
    prefetcher->src.pace *= src != 0;
  }
  aim_lines(&prefetcher->dst, (size_t)(dst + tile->next.dst));
  aim_lines(&prefetcher->src, (size_t)(src + tile->next.src));
  /* The only tile comes again, with other indices. */
  if (tile->next.dst == tile->at.dst && tile->next.src == tile->at.src)
    prefetcher->dst.outer_left = prefetcher->src.outer_left = 0;
}

INLINE long level_offset(const struct level *level, int at) {
  return level->offsets ? level->offsets[at] : at * level->stride;
}

/* Steps the levels above the first. Returns false at their end. */
OUTLINE bool next_outer(struct lines *lines) {
  if (lines->outer_left == 0)
    return false;
  lines->outer_left--;
  long offset = 0;
  bool carries = true;
  for (struct level *level = lines->levels + 1; level < lines->levels + LEVELS; level++) {
    offset += level_offset(level, level->at);
    if (carries) {
      carries = ++level->at == level->count;
      level->at = carries ? 0 : level->at;
    }
  }
  lines->outer = lines->base + offset * lines->size;
  return true;
}

INLINE void prefetch_lines(struct lines *lines, long elements) {
  struct level inner = lines->levels[0];
  long credit = lines->credit + elements * lines->pace;
  size_t line = lines->line;
  size_t last = lines->last;
  for (; credit > 0; credit -= ONE_LINE, line += LINE_BYTES) {
    if (line > last) {
      if (inner.at == inner.count) {
        if (!next_outer(lines))
          break;
        inner.at = 0;
      }
      const size_t first = lines->outer + level_offset(&inner, inner.at++) * lines->size;
      line = first & ~(size_t)(LINE_BYTES - 1);
      last = first + lines->bytes - 1;
    }
    PREFETCH(line);
  }
  lines->levels[0].at = inner.at;
  lines->credit = credit;
  lines->line = line;
  lines->last = last;
}

OUTLINE void prefetch_both(struct prefetcher *prefetcher, long elements) {
  prefetch_lines(&prefetcher->src, elements);
  prefetch_lines(&prefetcher->dst, elements);
}

/* Prefetches as large a share of the next tile as `elements` is of this one. NULL prefetches nothing. */
INLINE void prefetch_share(struct prefetcher *prefetcher, long elements) {
  if (prefetcher)
    prefetch_both(prefetcher, elements);
}

#endif
