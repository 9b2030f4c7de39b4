/* The "points" strategy: reads the index and moves an element, with no tables. When it scatters, a part has
 * all of the positions that can name one element, and takes them in order. */
#include "cpu/nest.cl"

#include "common/points.cl"

/* Elements of the indexed tensor are asked for this many positions early. */
enum { POINTS_AHEAD = 32 };

/* Stops at the first value that is negative, too large or padding. */
#define MOVE_USUAL(to, from, indexed)                                                                        \
  _Pragma("clang loop vectorize(disable) unroll(disable)") for (stored += at.index; done < count; done++) {  \
    const ulong value = (ulong)(long)*stored;                                                                \
    if (value >= bound || value == padding)                                                                  \
      break;                                                                                                 \
    if (prefetches && done + POINTS_AHEAD < count)                                                           \
      PREFETCH((size_t)(indexed) + (ulong)(long)stored[POINTS_AHEAD * axis.index] * stride * DST_SIZE);      \
    dst[to] = COMBINED(dst[to], src[from], alpha);                                                           \
    stored += axis.index;                                                                                    \
    dst += axis.dst;                                                                                         \
    src += axis.src;                                                                                         \
  }

INLINE ulong move_usual(const struct nest *nest, global dst_t *dst, global const src_t *src,
                        global const uchar *index, struct spot at, ulong count, const bool prefetches) {
  const struct index_source *about = &nest->as.lookup.index;
  const struct nest_axis axis = nest->axes[0];
  const struct wide alpha = nest->as.lookup.value;
  const ulong bound = (ulong)about->bound;
  const ulong padding = about->has_padding ? (ulong)about->padding : bound;
  const ulong stride = (ulong)about->stride;
  ulong done = 0;
  dst += at.dst;
  src += at.src;
  if (COMBINE != COMBINE_ASSIGN || about->scatters)
    WITH_INDEX_TYPE(about, MOVE_USUAL(value * stride, 0, dst))
  else
    WITH_INDEX_TYPE(about, MOVE_USUAL(0, value * stride, src))
  return done;
}

OUTLINE bool move_points(const struct nest *nest, global dst_t *dst, global const src_t *src,
                         global const uchar *index, struct stretch run) {
  bool has_bad = false;
  for (ulong done = 0; done < run.count; done++) {
    const struct spot at = step_spot(run.at, nest->axes, done);
    done += nest->also.prefetches ? move_usual(nest, dst, src, index, at, run.count - done, true)
                                  : move_usual(nest, dst, src, index, at, run.count - done, false);
    if (done < run.count)
      has_bad |= move_point(&nest->as.lookup, dst, src, index, step_spot(run.at, nest->axes, done));
  }
  return has_bad;
}

KERNEL void points(NEST_ARGUMENTS(src_t, uchar)) {
  bool has_bad = false;
  int part = 0;
  FOR_EACH_PART(part, nest, board) {
    const pair_t range = part_range(&nest, (uint)part);
    FOR_EACH_STRETCH(run, &nest, range)
    has_bad |= move_points(&nest, dst, src, index, run);
  }
  if (has_bad && claim_fault(board, nest.ticket))
    log_fault(board, nest.ticket, find_bad_point(&nest, index));
}
