/* Which moves share a compiled program. */
#ifndef CLINDEX_PROGRAM_KEY_H
#define CLINDEX_PROGRAM_KEY_H

#include "tensor/dtype.h"

/* Each is a file in cl_kernels/, with a kernel of that name. */
#define FOR_EACH_KERNEL(X)                                                                                   \
  X(ROWS, rows)                                                                                              \
  X(BANDS, bands)                                                                                            \
  X(TILES, tiles)                                                                                            \
  X(LINK, link_chains)                                                                                       \
  X(CHAINS, chains)                                                                                          \
  X(DIRECT, direct)                                                                                          \
  X(STAGED, staged)                                                                                          \
  X(RANK, rank)                                                                                              \
  X(COUNT_DIGITS, count_digits)                                                                              \
  X(PLACE_DIGITS, place_digits)

#define KERNEL_CONSTANT(constant, name) KERNEL_##constant,
enum kernel { FOR_EACH_KERNEL(KERNEL_CONSTANT) };

const char *cx_kernel_name(enum kernel kernel);

/* All that a program is specialised by. */
struct program_key {
  enum kernel kernel;
  int combine;
  clx_dtype dst, src;
  /* In the GPU family: words of PACK_BYTES, offsets of 64 bits, and more than SHALLOW_AXES. */
  bool packs, is_wide, is_deep;
};

/* Moves of equal size, and sums that wrap alike, share a program. */
struct program_key cx_program_key(enum kernel kernel, int combine, clx_dtype dst, clx_dtype src);

bool cx_same_program(struct program_key a, struct program_key b);
bool cx_needs_f64(struct program_key key);

/* Whether the CPU family combines elements as plain vectors of 16. */
bool cx_has_lanes(int combine, clx_dtype dst, clx_dtype src);

/* What the compiler is told, as in cl_kernels/common/types.cl. */
enum { BUILD_OPTION_BYTES = 256 };
void cx_build_options(char options[BUILD_OPTION_BYTES], struct program_key key);

#endif
