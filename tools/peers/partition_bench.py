"""clx_is_partitioned against the read bandwidth, and how soon it stops at an early violation."""

import argparse
import ctypes
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch

from binding import DTYPES, Array, Clindex, aligned
from rivals import DEVICE_HELP, to_torch, torch_loop
from timing import Loop, best_time, loop_of, pause

# NumPy has no 128-bit integers, but any 16 bytes will do for zeros and a one.
STAND_INS = {"int128": "complex128"}
NAMES = ("int8", "int16", "int32", "int64", "int128", "float16", "float32", "float64")
# Each plain read is timed in turn with the search this often, since the bandwidth of a shared machine drifts.
ROUNDS = 3


def plain_reads(array: Array, pool: ThreadPoolExecutor, device: str | None) -> list[Loop]:
    """Each uses the whole device. The array has no byte above 1."""
    tensor = to_torch(array.view("int32"), device)
    shares = np.array_split(array.view("uint8"), torch.get_num_threads())
    memchr = ctypes.CDLL(None).memchr
    calls = [(ctypes.c_void_p(share.ctypes.data), 2, ctypes.c_size_t(share.size)) for share in shares]
    on_host = [
        loop_of(lambda: list(pool.map(lambda call: memchr(*call), calls))),
        loop_of(lambda: list(pool.map(np.max, shares))),
    ]
    return [torch_loop(tensor.max, tensor)] + ([] if device else on_host)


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
        lowest_bytes[count // 2 :] = 1
        with ThreadPoolExecutor(torch.get_num_threads()) as pool:
            for loop in ROUNDS * plain_reads(array, pool, options.torch_device):
                plain = min(plain, best_time(loop))
                whole = min(whole, search_time(clx, array, dtype, expected=True))
        lowest_bytes[count // 100] = 1
        early = search_time(clx, array, dtype, expected=False)
        speeds = " | ".join(f"{array.nbytes / seconds / 1e9:.1f}" for seconds in (plain, whole))
        print(f"| {dtype} | {speeds} | {plain / whole:.0%} | {early / whole:.1%} |", flush=True)


if __name__ == "__main__":
    main()
