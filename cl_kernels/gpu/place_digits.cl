/* The second step of a radix sort's pass: each work-group moves its entries, an entry for each work-item at a
 * time. Work-items with one digit mark themselves in a mask, which tells each how many are ahead of it. */
#include "gpu/digits.cl"

/* Where this work-group's first entry with each digit goes. `totals` is room for as many offsets. */
INLINE void find_starts(const struct grid *grid, global dst_word *scratch, local offset_t *starts,
                        local offset_t *totals) {
  FOR_MY_SHARE(digit, DIGITS) {
    offset_t total = 0;
    offset_t before = 0;
    for (uint group = 0; group < get_num_groups(0); group++) {
      before = group == get_group_id(0) ? total : before;
      total += counts_of(grid, scratch, group)[digit];
    }
    starts[digit] = before;
    totals[digit] = total;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_MY_SHARE(digit, DIGITS) {
    offset_t lower = 0;
    for (uint other = 0; other < digit; other++)
      lower += totals[other];
    starts[digit] += lower;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void place_digits(KERNEL_ARGUMENTS) {
  const pair_t own = own_positions(&grid);
  const uint item = get_local_id(0);
  const uint words = (get_local_size(0) + 31) / 32;
  local offset_t *starts = (local offset_t *)memory;
  local uint *masks = (local uint *)(starts + DIGITS);
  global pair_t *list = (global pair_t *)dst + grid.as.pass.to;
  find_starts(&grid, dst, starts, starts + DIGITS);
  FOR_MY_SHARE(at, words * DIGITS)
  masks[at] = 0;
  offset_t reported = NOWHERE; /* by the first step */
  offset_t first = own.x;
  do {
    const bool has_entry = first + item < own.y;
    const pair_t entry = has_entry ? read_entry(&grid, index, first + item, &reported) : 0;
    const uint digit = digit_of(&grid, entry);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_entry)
      atomic_or(&masks[item / 32 * DIGITS + digit], 1U << item % 32);
    barrier(CLK_LOCAL_MEM_FENCE);
    uint ahead = 0;
    uint all = 0;
    for (uint word = 0; word < words; word++) {
      const uint mask = masks[word * DIGITS + digit];
      ahead = word == item / 32 ? all + popcount(mask & ((1U << item % 32) - 1)) : ahead;
      all += popcount(mask);
    }
    if (has_entry)
      list[starts[digit] + ahead] = entry;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_entry && ahead == 0) {
      starts[digit] += all;
      for (uint word = 0; word < words; word++)
        masks[word * DIGITS + digit] = 0;
    }
    first += get_local_size(0);
  } while (first < own.y);
}
