"""Each way in which PyTorch and NumPy can do an operation, into a ready output."""

from functools import partial
from typing import Any

import numpy as np
import torch

from binding import Array
from timing import Call, Loop, loop_of

Tensor = Any

DEVICE_HELP = "such as cuda: PyTorch there is the only peer, and each side has tensors in its device's memory"


def to_torch(array: Array, device: str | None) -> Tensor:
    """On the array's own pages, or with a device a copy there that has the same strides."""
    tensor = torch.from_numpy(array)
    if device is None:
        return tensor
    return torch.empty_strided(tensor.shape, tensor.stride(), dtype=tensor.dtype, device=device).copy_(tensor)


def torch_loop(call: Call, to: Tensor) -> Loop:
    """A GPU only enqueues its calls, so the loop waits for them."""
    calls = loop_of(call)

    def loop(repeats: int) -> None:
        calls(repeats)
        torch.get_device_module(to.device).synchronize()

    return loop


def torch_call(op: str, to: Tensor, source: Tensor, dim: int, positions: Tensor) -> Call:
    if op == "index_fill":
        return partial(to.index_fill_, dim, positions, 1)
    if op == "index_select":
        return partial(torch.index_select, source, dim, positions, out=to)
    return partial(getattr(to, op + "_"), dim, positions, source)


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
