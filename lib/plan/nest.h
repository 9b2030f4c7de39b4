/* Writes down the launches that take a nest (cl_kernels/common/nest.h), for either family. */
#ifndef CLINDEX_PLAN_NEST_H
#define CLINDEX_PLAN_NEST_H

#include "plan/strategy.h"

/* Adds a launch with no axes yet. Tensors that it lacks are zeroed. */
struct launch *cx_begin_nest(struct plan *plan, struct program_key program, const clx_tensor *dst,
                             const clx_tensor *src, const clx_tensor *index);

/* Appends a slower axis, or lets the last one absorb it. */
void cx_add_nest_axis(struct nest *nest, struct nest_axis axis);

/* Of the three tensors' elements, and what starting a run costs beside moving bytes. */
struct nest_sizes {
  int64_t dst, src, index, run_bytes;
};

/* Puts first the axis that is cheapest to run along. Those that are fast in any tensor follow, so that the
 * lines which a run leaves partly used are soon used again. */
void cx_sort_nest_axes(struct nest_axis *axes, int rank, struct nest_sizes sizes);

/* Shares it out. Sets sharing.count, and takes sharing.bytes for each element. */
void cx_end_nest(const struct plan *plan, struct launch *launch, struct sharing sharing);

/* Reading a value of an index, and moving its element, takes as long as moving this much in a row. */
enum { POINT_BYTES = 32 };

/* Adds a launch of the points kernel, for a move by element or one whose slices are single elements or rows.
 */
struct launch *cx_begin_points(struct plan *plan, const struct move *move, int64_t bound, int64_t stride);

/* For such a launch of the CPU family, once it has ended. `size` is an element's. */
void cx_choose_point_loop(struct nest *nest, int64_t size);

/* Adds a launch with no work, for a kernel that takes a nest or bags. */
void cx_add_idle_nest(struct plan *plan, struct program_key program);

/* About `wanted` parts, for at most `groups` work-groups. There is one even for no work. */
struct shares cx_cut_parts(struct sharing sharing, int64_t wanted, int64_t groups);

/* For each launch that an operation on a mask or a predicate could have. Returns their number. */
enum { MOST_FILTER_PROGRAMS = 2 };
int cx_filter_programs(struct program_key *programs, const struct family *family, clx_operation operation,
                       clx_dtype dtype);

#endif
