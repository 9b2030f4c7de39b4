/* The first step of a radix sort's pass: each work-group counts the digits of its positions. */
#include "gpu/digits.cl"

kernel void count_digits(KERNEL_ARGUMENTS) {
  const pair_t own = own_positions(&grid);
  local uint *counts = (local uint *)memory;
  offset_t bad = NOWHERE;
  FOR_MY_SHARE(digit, DIGITS)
  counts[digit] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (offset_t position = own.x + get_local_id(0); position < own.y; position += get_local_size(0))
    atomic_inc(&counts[digit_of(&grid, read_entry(&grid, index, position, &bad))]);
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_MY_SHARE(digit, DIGITS)
  counts_of(&grid, dst, get_group_id(0))[digit] = counts[digit];
  report_bad_index(&grid, index, board, (local offset_t *)memory, bad);
}
