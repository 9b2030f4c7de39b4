/* The yardstick for access patterns: one work-item for each element named, in row-major order, with a
 * division for each axis. It takes f32 data and good i64 indices, and does not order repeats. */
enum { INDEX_SELECT = 4, INDEX_ADD = 16, INDEX_FILL = 32 };

kernel void naive(global float *dst, global const float *src, global const long *index, int8 shape,
                  int8 dst_strides, int8 src_strides, int rank, int dim, int operation, int count) {
  const union {
    int8 vector;
    int each[8];
  } extents = {shape}, to = {dst_strides}, from = {src_strides};
  int number = (int)get_global_id(0);
  if (number >= count)
    return;
  for (int axis = rank - 1; axis >= 0; axis--) {
    const int coordinate = number % extents.each[axis];
    const int slice = axis == dim ? (int)index[coordinate] : coordinate;
    number /= extents.each[axis];
    dst += (long)to.each[axis] * (operation == INDEX_SELECT ? coordinate : slice);
    src += (long)from.each[axis] * (operation == INDEX_SELECT ? slice : coordinate);
  }
  *dst = operation == INDEX_FILL ? 1 : operation == INDEX_ADD ? *dst + *src : *src;
}
