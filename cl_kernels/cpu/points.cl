/* The "points" strategy: an element or a short row for each value of the index. Vectors turn the values into
 * a queue of offsets, over as many short runs as it takes, and a plain loop empties it. When it scatters, a
 * part has all of the positions that can name one element, and takes them in order. */
#define SOURCE global

#include "cpu/nest.cl"

#include "common/points.cl"
#include "cpu/claims.cl"
#include "cpu/eights.cl"
#include "cpu/plain_points.cl"
#include "cpu/write_dense.cl"

/* The last POINTS_AHEAD entries wait for the next turn, while the indexed tensor is asked for them. */
enum { QUEUE = 256 };

struct queue {
  long dst[QUEUE], src[QUEUE];
};

INLINE void move_elements(const struct queue *queue, long count, global dst_t *dst, global const src_t *src,
                          struct wide value, size_t indexed, const long *later) {
  ONE_BY_ONE const struct queue *entries = queue;
  long at = 0;
#pragma clang loop unroll(disable)
  for (; at + BATCH <= count; at += BATCH) {
    src_t terms[BATCH];
    long offsets[BATCH];
    FOR_BATCH {
      offsets[k] = entries->dst[at + k];
      if (COMBINE != COMBINE_FILL)
        terms[k] = src[entries->src[at + k]];
      if (later)
        PREFETCH(indexed + (size_t)later[at + k] * DST_SIZE);
    }
    FOR_BATCH
    dst[offsets[k]] = COMBINED(dst[offsets[k]], terms[k], value);
  }
#pragma clang loop vectorize(disable) unroll(disable)
  for (; at < count; at++)
    dst[queue->dst[at]] = COMBINED(dst[queue->dst[at]], src[queue->src[at]], value);
}

OUTLINE void move_near_elements(const struct queue *queue, long count, global dst_t *dst,
                                global const src_t *src, struct wide value) {
  move_elements(queue, count, dst, src, value, 0, 0);
}

/* Moves all but the last `kept` entries, which go to the front. */
OUTLINE void empty_queue(struct queue *queue, long count, long kept, const struct lookup *lookup,
                         global dst_t *dst, global const src_t *src) {
  const struct wide value = lookup->value;
  const long width = lookup->along.extent;
  const size_t indexed = lookup->index.scatters ? (size_t)dst : (size_t)src;
  const long *later = (lookup->index.scatters ? queue->dst : queue->src) + kept;
  count -= kept;
  if (width > 1)
#pragma clang loop unroll(disable)
    for (long at = 0; at < count; at++) {
      if (kept)
        prefetch_bytes(indexed + (size_t)later[at] * DST_SIZE, width * DST_SIZE);
      write_dense(dst + queue->dst[at], src + queue->src[at], width, value);
    }
  else if (kept)
    move_elements(queue, count, dst, src, value, indexed, later);
  else
    move_near_elements(queue, count, dst, src, value);
  for (long at = 0; at < kept; at += 8) {
    *(longs8 *)(queue->dst + at) = *(const longs8 *)(queue->dst + count + at);
    *(longs8 *)(queue->src + at) = *(const longs8 *)(queue->src + count + at);
  }
}

/* Offsets, or the steps of a run, in the tensor that is indexed, in the other, and in the index. */
struct sides {
  ulong indexed, linear, index;
};

INLINE struct sides sides_of(ulong dst, ulong src, ulong index, bool scatters) {
  const struct sides sides = {scatters ? dst : src, scatters ? src : dst, index};
  return sides;
}

/* Lists at least eight points, the last eight over those before them. Returns false if a value is negative,
 * too large or padding. */
INLINE bool list_usual(long *indexed, long *linear, const struct index_source *about,
                       global const uchar *index, struct sides at, struct sides steps, ulong count) {
  long8 signs = 0;
#pragma clang loop unroll(disable)
  for (ulong done = 0; done < count; done += 8) {
    const ulong k = done + 8 <= count ? done : count - 8;
    const long8 values = load_eight(about, index, at.index + k * steps.index, (long)steps.index);
    signs |= unusual_signs(about, values);
    ((longs8 *)(indexed + k))->lanes =
        as_long8(at.indexed + k * steps.indexed + as_ulong8(COUNTING) * steps.indexed +
                 as_ulong8(values) * (ulong)about->stride);
    ((longs8 *)(linear + k))->lanes =
        as_long8(at.linear + k * steps.linear + as_ulong8(COUNTING) * steps.linear);
  }
  return !is_any_negative(signs);
}

/* For any values. What a gather leaves out gets its zeros at once. Returns how many it listed. */
INLINE long list_any(long *indexed, long *linear, const struct lookup *lookup, global dst_t *dst,
                     global const uchar *index, struct sides at, struct sides steps, ulong count,
                     bool *has_bad) {
  const struct index_source *about = &lookup->index;
  const dst_t zero = {0};
  long listed = 0;
#pragma clang loop vectorize(disable) unroll(disable)
  for (ulong k = 0; k < count; k++) {
    const long stored = stored_at(about, index, at.index + k * steps.index);
    linear[listed] = (long)(at.linear + k * steps.linear);
    if (names_a_slice(about, stored)) {
      indexed[listed++] = (long)(at.indexed + k * steps.indexed) + slice_of(about, stored) * about->stride;
      continue;
    }
    *has_bad |= !is_padding(about, stored);
#pragma clang loop vectorize(disable) unroll(disable)
    for (long column = 0; COMBINE == COMBINE_ASSIGN && !about->scatters && column < lookup->along.extent;
         column++)
      dst[linear[listed] + column] = zero;
  }
  return listed;
}

OUTLINE bool move_points(const struct nest *nest, global dst_t *dst, global const src_t *src,
                         global const uchar *index, pair_t range) {
  const struct index_source about = nest->as.lookup.index;
  const bool scatters = COMBINE != COMBINE_ASSIGN || about.scatters;
  const struct nest_axis *axes = nest->axes;
  const struct sides steps = sides_of((ulong)axes[0].dst, (ulong)axes[0].src, (ulong)axes[0].index, scatters);
  const ulong row_bytes = nest->also.prefetches == PREFETCHES_ROWS
                              ? divide_up(about.bound * DST_SIZE, axes[0].extent)
                              : 0; /* a point's */
  const size_t next_row =
      scatters ? (size_t)dst + axes[1].dst * DST_SIZE : (size_t)src + axes[1].src * DST_SIZE;
  const long kept = nest->also.prefetches == PREFETCHES_ELEMENTS ? POINTS_AHEAD : 0;
  const bool is_plain = about.is_plain;
  struct queue queue;
  long *indexed = scatters ? queue.dst : queue.src;
  long *linear = scatters ? queue.src : queue.dst;
  long queued = 0;
  bool has_bad = false;
  FOR_EACH_STRETCH(run, nest, range)
  for (ulong done = 0, count = 0; done < run.count; done += count) {
    const struct spot spot = step_spot(run.at, axes, done);
    const struct sides at = sides_of(spot.dst, spot.src, spot.index, scatters);
    const ulong left = run.count - done;
    count = left < QUEUE / 2 ? left : QUEUE / 2;
    if (row_bytes)
      prefetch_bytes(next_row + at.indexed * DST_SIZE + (run.at.along + done) * row_bytes,
                     (long)(count * row_bytes));
    const ulong moved =
        is_plain ? move_plain(nest, dst + spot.dst, src + spot.src, index + spot.index * (ulong)about.size,
                              row_bytes ? count : left, kept)
                 : 0;
    if (moved)
      count = moved;
    else if (count >= 8 && list_usual(indexed + queued, linear + queued, &about, index, at, steps, count))
      queued += (long)count;
    else
      queued += list_any(indexed + queued, linear + queued, &nest->as.lookup, dst, index, at, steps, count,
                         &has_bad);
    /* Plain runs must not overtake the queue. */
    if (is_plain ? queued > 0 : queued >= QUEUE / 2) {
      empty_queue(&queue, queued, is_plain ? 0 : kept, &nest->as.lookup, dst, src);
      queued = is_plain ? 0 : kept;
    }
  }
  empty_queue(&queue, queued, 0, &nest->as.lookup, dst, src);
  return has_bad;
}

KERNEL void points(NEST_ARGUMENTS(src_t, uchar)) {
  bool has_bad = false;
  int part = 0;
  FOR_EACH_PART(part, nest, board)
  has_bad |= move_points(&nest, dst, src, index, part_range(&nest, (uint)part));
  if (has_bad && claim_fault(board, nest.ticket))
    log_fault(board, nest.ticket, find_bad_point(&nest, index));
}
