"""Each way in which PyTorch and NumPy can do an operation, into a ready output."""

from functools import partial

import numpy as np
import torch

from binding import Array
from timing import Call


def torch_call(op: str, dst: Array, src: Array, dim: int, index: Array) -> Call:
    to, positions = torch.from_numpy(dst), torch.from_numpy(index)
    if op == "index_fill":
        return partial(to.index_fill_, dim, positions, 1)
    if op == "index_select":
        return partial(torch.index_select, torch.from_numpy(src), dim, positions, out=to)
    return partial(getattr(to, op + "_"), dim, positions, torch.from_numpy(src))


def numpy_calls(op: str, dst: Array, src: Array, dim: int, index: Array) -> list[Call]:
    where = (slice(None),) * dim + (index,)
    if op == "index_select":
        # In its default mode, take would buffer the output.
        return [partial(src.take, index, dim, dst, "wrap"), lambda: np.copyto(dst, src[where])]
    if op != "index_add":
        return [partial(dst.__setitem__, where, dst.dtype.type(1) if op == "index_fill" else src)]

    def add_distinct() -> None:
        dst[where] += src

    add_any = partial(np.add.at, dst, where, src)
    return [add_distinct, add_any] if len(np.unique(index)) == len(index) else [add_any]
