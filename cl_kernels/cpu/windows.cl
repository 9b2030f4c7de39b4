/* Groups the entries across into windows of 16 neighbouring elements of dst, and a window's lanes into
 * fragments that come from 16 neighbouring elements of src. */
#ifndef CLINDEX_WINDOWS_CL
#define CLINDEX_WINDOWS_CL

#include "cpu/cursor.cl"
#include "cpu/lanes.cl"
#include "cpu/runs.cl"

struct window {
  long dst;
  int mask, fragments;
  long src[BAND]; /* a lane that is masked off repeats another */
};

struct fragment {
  long src;
  int mask, reads; /* the window's lanes that it supplies, and its own that may be read */
  char picks[BAND];
};

struct windows {
  local struct window *list;
  local struct fragment *fragments;
  int count;
};

/* A repeated element opens a new window, so its writes keep their order. Returns 0 if the windows are too
 * empty. */
OUTLINE int find_windows(struct table across, local struct window *windows) {
  const int most = (int)most_windows(across.count);
  int count = 0;
  for (int i = 0; i < across.count; count++) {
    if (count == most || count > most_windows(i + SAMPLE_ENTRIES))
      return 0;
    local struct window *window = windows + count;
    const long base = across.dst[i];
    int mask = 0;
#pragma unroll
    for (int lane = 0; lane < BAND; lane++)
      window->src[lane] = across.src[i];
    for (; i < across.count; i++) {
      const ulong lane = (ulong)(across.dst[i] - base);
      if (lane >= BAND || mask >> lane & 1)
        break;
      mask |= 1 << lane;
      window->src[lane] = across.src[i];
    }
    window->dst = base;
    window->mask = mask;
    window->fragments = 0;
  }
  return count;
}

#ifdef HAS_LANES

LOOSE_VECTOR(offsets, long, 16);
LOOSE_VECTOR(picks, char, 16);

INLINE long least_lane(long16 values) {
  const long8 eight = values.lo < values.hi ? values.lo : values.hi;
  const long4 four = eight.lo < eight.hi ? eight.lo : eight.hi;
  const long2 two = four.lo < four.hi ? four.lo : four.hi;
  return two.x < two.y ? two.x : two.y;
}

/* Returns their number, or 0 if it would pass `most`. */
OUTLINE int find_fragments(local struct window *windows, int window_count, int most,
                           local struct fragment *fragments) {
  int count = 0;
  for (local struct window *window = windows; window < windows + window_count; window++) {
    long16 left = ((local const offsets16 *)window->src)->lanes;
    const long last = -least_lane(-left);
    window->fragments = 0;
    for (int wanted = window->mask; wanted; window->fragments++) {
      if (count >= most)
        return 0;
      local struct fragment *fragment = fragments + count++;
      const long first = least_lane(left);
      fragment->src = first;
      fragment->mask = lanes_below(left, first + BAND) & wanted;
      fragment->reads = last - first >= BAND ? ALL_LANES : (2 << (last - first)) - 1;
      ((local picks16 *)fragment->picks)->lanes =
          __builtin_convertvector((left - first) & (BAND - 1), char16);
      wanted &= ~fragment->mask;
      left = left < first + BAND ? LONG_MAX / 2 : left;
    }
  }
  return count;
}

#endif

#endif
