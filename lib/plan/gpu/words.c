/* Chooses the words in which a job moves, and the width of its offsets. */
#include "plan/gpu/gpu.h"

#include <string.h>

/* Enough warps to hide one another's waits, and within the limit of every desktop and most phones. */
enum { USUAL_WORK_GROUP = 256 };

static bool only_moves_bits(int combine, clx_dtype dst, clx_dtype src) {
  return combine == COMBINE_FILL || (combine == COMBINE_ASSIGN && dst == src);
}

struct program_key cx_word_program(int combine, clx_dtype dst, clx_dtype src, int64_t bytes) {
  if (only_moves_bits(combine, dst, src) && bytes > cx_dtype(dst)->size)
    dst = src = bytes == PACK_BYTES ? CLX_I128 : CLX_U32;
  struct program_key key = cx_program_key(KERNEL_DIRECT, combine, dst, src);
  key.packs = bytes == PACK_BYTES;
  return key;
}

/* Whether rows are dense on both sides, and each begins at a multiple of `lanes`, a power of two. */
static bool rows_are_aligned(const struct plan *plan, const struct job *job, int64_t lanes) {
  const struct layout *layout = &job->layout;
  if (!plan->is_aligned || lanes == 1)
    return plan->is_aligned;
  if (layout->rank == 0 || layout->positions == 0 || layout->axes[0].dst != 1 ||
      layout->axes[0].src != (job->move->combine != COMBINE_FILL))
    return false;
  uint64_t bits = (uint64_t)layout->dst_offset | (uint64_t)layout->src_offset;
  for (int axis = 1; axis < layout->rank; axis++)
    bits |= (uint64_t)layout->axes[axis].dst | (uint64_t)layout->axes[axis].src;
  for (int axis = 0; axis < layout->index_rank; axis++)
    bits |= (uint64_t)layout->index_axes[axis].dst | (uint64_t)layout->index_axes[axis].src;
  return bits % (uint64_t)lanes == 0;
}

int64_t cx_odd_elements(const struct plan *plan, const struct job *job) {
  const int64_t lanes = PACK_BYTES / job->size;
  return lanes > 1 && rows_are_aligned(plan, job, lanes) ? job->layout.axes[0].extent % lanes : 0;
}

bool cx_fits_words(const struct plan *plan, const struct job *job, int64_t bytes) {
  const int64_t lanes = bytes / job->size;
  return lanes > 0 && !cx_has_long_sums(job->move->combine, job->move->dst.dtype) &&
         rows_are_aligned(plan, job, lanes) && (lanes == 1 || job->layout.axes[0].extent % lanes == 0);
}

static void count_in_words(struct job *job, int64_t lanes) {
  struct layout *layout = &job->layout;
  layout->dst_offset /= lanes;
  layout->src_offset /= lanes;
  layout->stride /= lanes;
  layout->count /= lanes;
  layout->axes[0].extent /= lanes;
  for (int axis = 1; axis < layout->rank; axis++) {
    layout->axes[axis].dst /= lanes;
    layout->axes[axis].src /= lanes;
  }
  for (int axis = 0; axis < layout->index_rank; axis++) {
    layout->index_axes[axis].dst /= lanes;
    layout->index_axes[axis].src /= lanes;
  }
  if (layout->axes[0].extent == 1) {
    memmove(layout->axes, layout->axes + 1, (size_t)--layout->rank * sizeof *layout->axes);
    layout->positions -= layout->positions > 0;
  }
  job->size *= lanes;
  cx_order_by_src(layout, job->by_src);
}

static bool needs_wide(const struct plan *plan, const struct job *job) {
  const struct move *move = job->move;
  return cx_max(job->layout.count, job->layout.bound) >= plan->limits->narrow_reach ||
         cx_is_wide(plan, &move->dst) || cx_is_wide(plan, &move->src) || cx_is_wide(plan, &move->index);
}

int64_t cx_work_group(const struct limits *limits, struct geometry geometry, int64_t local_bytes) {
  return cx_min(geometry.work_group ? geometry.work_group : cx_min(USUAL_WORK_GROUP, limits->work_group),
                limits->local_bytes / local_bytes - 1);
}

void cx_pack_job(struct gpu_job *packed, const struct plan *plan, const struct job *job) {
  const struct move *move = job->move;
  const bool moves_bits = only_moves_bits(move->combine, move->dst.dtype, move->src.dtype);
  const bool packs = cx_fits_words(plan, job, PACK_BYTES);
  const int64_t bytes = packs ? PACK_BYTES : moves_bits && cx_fits_words(plan, job, 4) ? 4 : job->size;
  packed->job = *job;
  packed->program = cx_word_program(move->combine, move->dst.dtype, move->src.dtype, bytes);
  packed->program.packs = packs;
  packed->program.is_wide = needs_wide(plan, job);
  packed->lanes = bytes / job->size;
  packed->value = move->value;
  for (int64_t filled = job->size; move->combine == COMBINE_FILL && filled < bytes; filled *= 2)
    memcpy((char *)&packed->value + filled, &packed->value, (size_t)filled);
  /* Reporting a bad index takes an offset of local memory for each work-item. */
  packed->work_group = cx_work_group(plan->limits, job->geometry, cx_offset_bytes(packed));
  packed->most_items = plan->limits->narrow_reach;
  packed->is_sorted = false;
  packed->list = 0;
  if (packed->lanes > 1)
    count_in_words(&packed->job, packed->lanes);
}
