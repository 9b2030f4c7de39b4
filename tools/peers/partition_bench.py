"""clx_is_partitioned against the read bandwidth, and how soon it stops at an early violation."""

import argparse
import ctypes
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch

from binding import DTYPES, Array, Clindex, aligned
from rivals import DEVICE_HELP, to_torch, torch_loop
from timing import best_time, loop_of, pause

# NumPy has no 128-bit integers, but any 16 bytes will do for zeros and a one.
STAND_INS = {"int128": "complex128"}
NAMES = ("int8", "int16", "int32", "int64", "int128", "float16", "float32", "float64")
# Both sides are timed in turn this often, since the bandwidth of a shared machine drifts.
ROUNDS = 3


def read_time(zeros: Array, device: str | None) -> float:
    """The fastest of several plain reads that use the whole device."""
    tensor = to_torch(zeros.view("float32"), device)
    cores = torch.get_num_threads()
    shares = np.array_split(zeros.view("uint8"), cores)
    memchr = ctypes.CDLL(None).memchr
    with ThreadPoolExecutor(cores) as pool:
        loops = [torch_loop(tensor.sum, tensor)]
        if device is None:
            calls = [(ctypes.c_void_p(share.ctypes.data), 1, ctypes.c_size_t(share.size)) for share in shares]
            loops.append(loop_of(lambda: list(pool.map(lambda call: memchr(*call), calls))))
            loops.append(loop_of(lambda: list(pool.map(np.max, shares))))
        best = float("inf")
        for loop in loops:
            pause()
            best = min(best, best_time(loop))
    return best


def search_time(clx: Clindex, array: Array, dtype: str, expected: bool) -> float:
    result, src = clx.wrap(np.array(not expected)), clx.wrap(array, dtype)
    # Zeros pass, and whatever has its lowest bit set does not.
    pivot = ctypes.c_double(1 if DTYPES[dtype] <= DTYPES["int128"] else 5e-324)
    pause()
    seconds = best_time(
        lambda repeats: clx.check(clx.lib.repeat_is_partitioned(clx.rt, result, src, pivot, repeats))
    )
    if clx.read() != expected:
        raise RuntimeError(f"the result for {dtype} is wrong")
    clx.release()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="Meson's build folder")
    parser.add_argument("--elements", type=int, default=1 << 26, help="rounded down to a multiple of 4")
    parser.add_argument("--torch-device", help=DEVICE_HELP)
    options = parser.parse_args()
    count = options.elements // 4 * 4
    clx = Clindex(options.build, copies=options.torch_device is not None)
    print("| dtype | Plain read, GB/s | Partitioned, GB/s | Share | With a violation at 1% |")
    print("| --- " * 5 + "|")
    for dtype in NAMES:
        array = aligned(count, STAND_INS.get(dtype, dtype))
        array[:] = 0
        lowest_bytes = array.view("uint8")[:: array.itemsize]
        plain = whole = float("inf")
        for _ in range(ROUNDS):
            lowest_bytes[count // 2 :] = 0
            plain = min(plain, read_time(array, options.torch_device))
            lowest_bytes[count // 2 :] = 1
            whole = min(whole, search_time(clx, array, dtype, expected=True))
        lowest_bytes[count // 100] = 1
        early = search_time(clx, array, dtype, expected=False)
        print(
            f"| {dtype} | {array.nbytes / plain / 1e9:.1f} | {array.nbytes / whole / 1e9:.1f} | {plain / whole:.0%}"
            f" | {early / whole:.1%} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
