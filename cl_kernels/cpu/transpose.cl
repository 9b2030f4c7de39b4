/* Transposes a few columns of 16 rows of src, in registers, into as many rows of a staged tile. */
#ifndef CLINDEX_TRANSPOSE_CL
#define CLINDEX_TRANSPOSE_CL

#include "cpu/arguments.cl"
#include "cpu/hints.cl"

#if SRC_SIZE < 16

typedef JOIN(SRC_TYPE, 16) band_t;
LOOSE_VECTORS(piece, SRC_TYPE);

#define READ_PIECE(width, row) (((global const piece##width *)(src + rows[row]))->lanes)
#define STAGE_BAND(row, band) (((local piece16 *)(stage + (row)*pitch))->lanes = (band))

INLINE void stage_1_column(local src_t *stage, ONE_BY_ONE global const src_t *src, local const long *rows) {
  const long pitch = 0;
  STAGE_BAND(0, (band_t)(src[rows[0]], src[rows[1]], src[rows[2]], src[rows[3]], src[rows[4]], src[rows[5]],
                         src[rows[6]], src[rows[7]], src[rows[8]], src[rows[9]], src[rows[10]], src[rows[11]],
                         src[rows[12]], src[rows[13]], src[rows[14]], src[rows[15]]));
}

/* Shuffles within groups of four lanes, which every instruction set has. */
INLINE band_t zip_low(band_t a, band_t b) {
  return (band_t)(a.s0, b.s0, a.s1, b.s1, a.s4, b.s4, a.s5, b.s5, a.s8, b.s8, a.s9, b.s9, a.sc, b.sc, a.sd,
                  b.sd);
}

INLINE band_t zip_high(band_t a, band_t b) {
  return (band_t)(a.s2, b.s2, a.s3, b.s3, a.s6, b.s6, a.s7, b.s7, a.sa, b.sa, a.sb, b.sb, a.se, b.se, a.sf,
                  b.sf);
}

struct quad {
  band_t columns[4];
};

/* Group g of pieces[r] holds four columns of row 4g + r. */
INLINE struct quad transpose_pieces(const band_t *pieces) {
  const band_t low_even = zip_low(pieces[0], pieces[2]);
  const band_t low_odd = zip_low(pieces[1], pieces[3]);
  const band_t high_even = zip_high(pieces[0], pieces[2]);
  const band_t high_odd = zip_high(pieces[1], pieces[3]);
  const struct quad quad = {{zip_low(low_even, low_odd), zip_high(low_even, low_odd),
                             zip_low(high_even, high_odd), zip_high(high_even, high_odd)}};
  return quad;
}

/* Of a narrow band, only four rows are read. */
INLINE struct quad read_4_columns(global const src_t *src, local const long *rows, const bool is_narrow) {
  band_t pieces[4];
#pragma unroll
  for (int r = 0; r < 4; r++) {
    pieces[r] = 0;
    pieces[r].s0123 = READ_PIECE(4, r);
    if (!is_narrow)
      pieces[r] =
          (band_t)(pieces[r].s0123, READ_PIECE(4, r + 4), READ_PIECE(4, r + 8), READ_PIECE(4, r + 12));
  }
  return transpose_pieces(pieces);
}

INLINE void stage_quad(local src_t *stage, long pitch, struct quad quad) {
#pragma unroll
  for (long column = 0; column < 4; column++)
    STAGE_BAND(column, quad.columns[column]);
}

INLINE void stage_4_columns(local src_t *stage, long pitch, global const src_t *src, local const long *rows) {
  stage_quad(stage, pitch, read_4_columns(src, rows, false));
}

/* Reads each cache line in one go, since rows that are a power of two apart evict one another. */
INLINE void stage_16_columns(local src_t *stage, long pitch, global const src_t *src,
                             local const long *rows) {
  band_t pieces[4][4];
#pragma unroll
  for (int r = 0; r < 4; r++) {
    const band_t a = READ_PIECE(16, r);
    const band_t b = READ_PIECE(16, r + 4);
    const band_t c = READ_PIECE(16, r + 8);
    const band_t d = READ_PIECE(16, r + 12);
    pieces[0][r] = (band_t)(a.s0123, b.s0123, c.s0123, d.s0123);
    pieces[1][r] = (band_t)(a.s4567, b.s4567, c.s4567, d.s4567);
    pieces[2][r] = (band_t)(a.s89ab, b.s89ab, c.s89ab, d.s89ab);
    pieces[3][r] = (band_t)(a.scdef, b.scdef, c.scdef, d.scdef);
  }
#pragma unroll
  for (long group = 0; group < 4; group++)
    stage_quad(stage + 4 * group * pitch, pitch, transpose_pieces(pieces[group]));
}

#else

/* An element of 16 bytes is a vector already. */
INLINE void stage_1_column(local src_t *stage, global const src_t *src, local const long *rows) {
  for (int r = 0; r < BAND; r++)
    stage[r] = src[rows[r]];
}

#endif

#endif
