/* The steps from which the GPU family's strategies make plans. */
#ifndef CLINDEX_GPU_H
#define CLINDEX_GPU_H

#include "plan/strategy.h"

extern const struct strategy cx_picks, cx_staged, cx_direct;

/* Neighbouring work-items make one request to memory, which is served in sectors. */
enum { WARP = 32, SECTOR_BYTES = 32 };

/* A job whose layout counts words, and what its launches have in common. */
struct gpu_job {
  struct job job;
  struct program_key program; /* but for the kernel */
  int64_t lanes;              /* the elements in a word */
  struct wide value;          /* for a word */
  int64_t work_group, most_items;
  bool is_sorted;
  int64_t list; /* in scratch memory, in entries */
};

/* The work-items in a group, of which each and one more need so much local memory. */
int64_t cx_work_group(const struct limits *limits, struct geometry geometry, int64_t local_bytes);

bool cx_fits_words(const struct plan *plan, const struct job *job, int64_t bytes);

/* Takes the longest words that the layout allows. */
void cx_pack_job(struct gpu_job *packed, const struct plan *plan, const struct job *job);

/* The elements of the fastest axis that would have to be left out for the rest to go in longer words. */
int64_t cx_odd_elements(const struct plan *plan, const struct job *job);

/* The program for words of `bytes`, counted on the side whose elements are larger. */
struct program_key cx_word_program(int combine, clx_dtype dst, clx_dtype src, int64_t bytes);

static inline int64_t cx_offset_bytes(const struct gpu_job *job) {
  return job->program.is_wide ? 8 : 4;
}

/* Adds the launches that make a list of the index's entries, sorted by slice. */
void cx_plan_sort(struct plan *plan, struct gpu_job *job);

/* Adds a launch with all but its axes, its geometry, and what is particular to the kernel. */
struct launch *cx_begin_grid(struct plan *plan, const struct gpu_job *job, enum kernel kernel);

/* Adds the layout's `axis` to the grid, as `count` pieces `block` apart. Returns its number there. */
int cx_add_grid_axis(struct grid *grid, const struct layout *layout, int axis, int64_t count, int64_t block);

/* Adds the index's own axes, and gives the launch about `groups` work-groups. */
void cx_end_grid(struct launch *launch, const struct gpu_job *job, int64_t groups, int64_t local_bytes);

/* With fewer work-groups, part of the device would be idle. */
static inline int64_t cx_enough_groups(const struct limits *limits) {
  return 2 * (int64_t)limits->compute_units;
}

#endif
