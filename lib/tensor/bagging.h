/* A call of clx_embedding_bag, checked. */
#ifndef CLINDEX_BAGGING_H
#define CLINDEX_BAGGING_H

#include "tensor/tensor.h"

struct bagging {
  int combine;
  clx_tensor dst, table, index, offsets;
  clx_tensor weights; /* zeroed if there are none */
  struct wide one;
};

#endif
