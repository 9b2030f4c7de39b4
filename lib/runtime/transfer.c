/* Copies between a view and the host. A view that is not dense goes piece by piece through a dense buffer. */
#include "runtime/buffers.h"
#include "runtime/driver.h"
#include "tensor/view.h"

enum { PIECE_BYTES = 16 << 20 };

struct transfer {
  clx_runtime *rt;
  const unsigned char *from; /* the host's next byte when uploading... */
  unsigned char *to;         /* ...or when downloading */
  cl_mem staging;
  int64_t piece; /* the elements that it holds */
};

static clx_status transfer_dense(struct transfer *transfer, const clx_tensor *view) {
  const clx_runtime *rt = transfer->rt;
  const size_t size = clx_dtype_size(view->dtype);
  const size_t offset = (size_t)view->offset * size;
  const size_t bytes = (size_t)cx_count(view) * size;
  TRY(cx_order_queue(rt));
  if (transfer->from) {
    TRY(CL(clEnqueueWriteBuffer, rt->queue, view->buffer, CL_TRUE, offset, bytes, transfer->from, 0, NULL,
           NULL));
    transfer->from += bytes;
  } else {
    TRY(CL(clEnqueueReadBuffer, rt->queue, view->buffer, CL_TRUE, offset, bytes, transfer->to, 0, NULL,
           NULL));
    transfer->to += bytes;
  }
  return cx_order_queue(rt);
}

static clx_status transfer_piece(struct transfer *transfer, const clx_tensor *view) {
  struct move move = {.operation = CLX_OP_COPY, .combine = COMBINE_ASSIGN, .dst = *view, .src = *view};
  clx_tensor *dense = transfer->from ? &move.src : &move.dst;
  TRY(cx_wrap(dense, transfer->staging, 0, view->dtype, view->rank, view->shape, NULL));
  if (transfer->from)
    TRY(transfer_dense(transfer, dense));
  TRY(cx_run_move(transfer->rt, &move));
  return transfer->from ? CLX_OK : transfer_dense(transfer, dense);
}

/* The axes before `axis` have been cut down to one element. */
static clx_status transfer_pieces(struct transfer *transfer, const clx_tensor *view, int axis) {
  const int64_t count = cx_count(view);
  if (count <= transfer->piece)
    return transfer_piece(transfer, view);
  const int64_t extent = view->shape[axis];
  const int64_t block = cx_max(transfer->piece / (count / extent), 1);
  for (int64_t start = 0; start < extent; start += block) {
    clx_tensor part = *view;
    part.offset += start * view->strides[axis];
    part.shape[axis] = cx_min(block, extent - start);
    TRY(transfer_pieces(transfer, &part, axis + 1));
  }
  return CLX_OK;
}

static clx_status transfer_view(struct transfer *transfer, const clx_tensor *view, const char *name) {
  const clx_runtime *rt = transfer->rt;
  struct binding binding;
  TRY(cx_inspect(&binding, rt, view, name));
  if (cx_count(view) == 0)
    return CLX_OK;
  if (!transfer->from && !transfer->to)
    return REFUSE("host is NULL");
  const cl_mem_flags barred =
      CL_MEM_HOST_NO_ACCESS | (transfer->from ? CL_MEM_HOST_READ_ONLY : CL_MEM_HOST_WRITE_ONLY);
  if (cx_is_dense(view) && !(binding.flags & barred))
    return transfer_dense(transfer, view);
  const int64_t size = cx_dtype(view->dtype)->size;
  transfer->piece = cx_min(cx_count(view), cx_max(cx_min(PIECE_BYTES, rt->limits.scratch_bytes) / size, 1));
  TRY(cx_create_buffer(&transfer->staging, rt, transfer->piece * size));
  const clx_status status = transfer_pieces(transfer, view, 0);
  clReleaseMemObject(transfer->staging);
  return status;
}

clx_status cx_upload(clx_runtime *rt, const clx_tensor *dst, const void *host) {
  return transfer_view(&(struct transfer){.rt = rt, .from = host}, dst, "dst");
}

clx_status cx_download(clx_runtime *rt, void *host, const clx_tensor *src) {
  return transfer_view(&(struct transfer){.rt = rt, .to = host}, src, "src");
}
