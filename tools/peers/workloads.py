"""The cases of the workloads suite, from the tool's own table."""

import ctypes
from collections.abc import Iterator

from binding import DTYPES, OPERANDS, Arguments, Array, Clindex, aligned, view

DTYPE_NAMES = {number: name for name, number in DTYPES.items()}


class Workload(ctypes.Structure):
    """struct workload."""

    _fields_ = (
        ("name", ctypes.c_char_p),
        ("bytes", ctypes.c_double),
        ("is_large", ctypes.c_bool),
        ("inputs", ctypes.c_uint64 * 2),
        ("call", Arguments),
    )


def make_array(clx: Clindex, workload: Workload, operand: int) -> Array:
    tensor = workload.call.views[operand]
    if not tensor.dtype:
        return None
    shape, strides = tuple(tensor.shape[: tensor.rank]), tuple(tensor.strides[: tensor.rank])
    count = 1 + sum((extent - 1) * stride for extent, stride in zip(shape, strides, strict=True))
    memory = aligned(count, DTYPE_NAMES[tensor.dtype])
    address = ctypes.c_void_p(memory.ctypes.data)
    if not clx.lib.make_workload_input(ctypes.byref(workload), operand, address):
        clx.lib.make_noise(address, ctypes.c_int64(count), tensor.dtype, ctypes.c_uint64(operand))
    return view(memory, shape, strides)


def list_workloads(clx: Clindex, seed: int) -> Iterator[Workload]:
    """A seed of 0 gives the suite's sizes, and any other gives sizes near them."""
    clx.lib.find_workload.restype = clx.lib.make_workload_input.restype = ctypes.c_bool
    number = 0
    while clx.lib.find_workload(ctypes.byref(workload := Workload()), number, ctypes.c_uint64(seed)):
        yield workload
        number += 1


def make_tensors(clx: Clindex, workload: Workload) -> list[Array]:
    """Puts them in the workload's call, and returns their arrays."""
    arrays = [make_array(clx, workload, operand) for operand in range(OPERANDS)]
    for operand, array in enumerate(arrays):
        if array is not None:
            workload.call.views[operand] = clx.tensor(array)
    return arrays
