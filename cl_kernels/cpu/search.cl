/* Looks for a false followed by a true. The cores take short parts in order, so that an early one is met
 * early. */
#include "cpu/blocks.cl"

#include "common/search.cl"

/* Nearly all of a search's elements give the same result as the one before. That is quicker to see, for a
 * kilobyte, than each one's result. */
enum { SKIPPED = 1024 / SRC_SIZE, STEP = 2 * LINE_BYTES / SRC_SIZE };

#ifdef HAS_HINTS

/* Gathers the results of a step's elements, as all ones for those in range, in any order. */
INLINE void compare_step(struct predicate predicate, global const src_t *at, long8 *any, long8 *all) {
#if SRC_SIZE == 16
  const ulong16 words = ((global const tested16 *)at)->lanes;
  const long8 first = compare_words(predicate, words.s04268cae, words.s15379dbf);
  const long8 second = first;
#else
  typedef src_t line_t __attribute__((ext_vector_type(LINE_BYTES / SRC_SIZE), aligned(1)));
  global const line_t *lines = (global const line_t *)at;
  const long8 first = __builtin_astype(IS_IN_RANGE(line_t, predicate, lines[0]), long8);
  const long8 second = __builtin_astype(IS_IN_RANGE(line_t, predicate, lines[1]), long8);
#endif
  *any |= first | second;
  *all &= first & second;
}

/* Returns how many elements from `at` on, in whole pieces, are all in range or all out of it. */
INLINE ulong skip_alike(struct predicate predicate, global const src_t *at, ulong count,
                        const bool are_in_range) {
  ulong done = 0;
  for (; done + SKIPPED <= count; done += SKIPPED) {
    long8 any = 0;
    long8 all = -1;
#pragma unroll 2
    for (ulong step = done; step < done + SKIPPED; step += STEP) {
      PREFETCH_SOON((size_t)(at + step) + AHEAD_BYTES / 2);
      PREFETCH_SOON((size_t)(at + step) + AHEAD_BYTES / 2 + LINE_BYTES);
      compare_step(predicate, at + step, &any, &all);
    }
    const long8 others = are_in_range ? ~all : any;
    const long4 four = others.lo | others.hi;
    if (four.x | four.y | four.z | four.w)
      break;
  }
  return done;
}

#else
#define skip_alike(predicate, at, count, are_in_range) 0
#endif

INLINE bool search_part(const struct nest *nest, global const src_t *tested, pair_t range) {
  const struct predicate own = nest->as.scan.predicate;
  ulong before = passes_before(nest, tested, range.x);
  while (range.x < range.y) {
    const struct stretch rest = stretch_from(nest, range.x, range.y);
    const bool is_long = nest->axes[0].index == 1 && rest.count >= SKIPPED;
    if (is_long)
      range.x += before != own.is_inverted ? skip_alike(own, tested + rest.at.index, rest.count, true)
                                           : skip_alike(own, tested + rest.at.index, rest.count, false);
    const pair_t piece = (pair_t)(range.x, range.x + SKIPPED < range.y ? range.x + SKIPPED : range.y);
    FOR_EACH_BLOCK(nest, tested, piece, {
      if (HAS_VIOLATION(bits, before))
        return true;
      before = bits >> (length - 1);
    })
    range.x = piece.y;
  }
  return false;
}

KERNEL void search(SCAN_ARGUMENTS(uchar)) {
  if (!total)
    return;
  uint part = 0;
  do
    part = atomic_inc(&board->search.next_part);
  while (part < (uint)nest.shares.parts &&
         !share_finding(board, search_part(&nest, index, part_range(&nest, part))));
  end_search(&nest, total, board);
}
