"""Times the four index operations beside PyTorch and NumPy. The method is in docs/performance.md."""

import argparse
import math
import random
import statistics
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from binding import Array, Clindex, aligned
from cases import BANDS, PASSES, Case, listed, make_index, other_sizes, sample
from rivals import numpy_calls, torch_call
from timing import best_time, loop_of, pause


@dataclass(frozen=True)
class Result:
    case: Case
    ours: float
    peer: float

    @property
    def ratio(self) -> float:
        return self.peer / self.ours


def view(memory: Array, shape: tuple[int, ...], strides: tuple[int, ...]) -> Array:
    return np.lib.stride_tricks.as_strided(memory, shape, [stride * memory.itemsize for stride in strides])


def measure(clx: Clindex, case: Case, memories: tuple[Array, Array], index: Array) -> Result:
    dst = view(memories[0], case.dst_shape, case.dst_strides)
    arguments = (dst, view(memories[1], case.src_shape, case.src_strides), case.dim, index)
    ours, theirs = clx.prepare(case.op, *arguments), torch_call(case.op, *arguments)

    flat = memories[0][: dst.size]
    before = flat.copy()
    ours(1)
    our_result = flat.copy()
    pause()
    our_time = best_time(ours)
    clx.release()

    flat[:] = before
    theirs()
    if not np.array_equal(flat, our_result):
        raise RuntimeError(f"clindex and PyTorch disagree on {case}")
    torch_time = best_time(loop_of(theirs))
    pause()
    numpy_time = math.inf
    for call in numpy_calls(case.op, *arguments):
        numpy_time = min(numpy_time, best_time(loop_of(call), min(torch_time, numpy_time)))
    flat[:] = before
    result = Result(case, our_time, min(torch_time, numpy_time))
    print(
        f"{result.ratio:7.2f}x {case.band(dst.itemsize):5} {our_time * 1e6:9.1f} us"
        f" {case.bytes_moved(dst.itemsize) / our_time / 1e9:6.1f} GB/s {clx.stats().strategy.decode():6}"
        f" torch {torch_time * 1e6:9.1f} numpy {numpy_time * 1e6:9.1f}  {case}",
        flush=True,
    )
    return result


def summarise(results: list[Result], size: int) -> None:
    print("\nFaster peer's time / ours: geometric mean (worst case)\n")
    print("| Band | " + " | ".join(PASSES) + " |\n" + "| --- " * (len(PASSES) + 1) + "|")
    for band in BANDS:
        cells = []
        for op in PASSES:
            ratios = [r.ratio for r in results if r.case.op == op and r.case.band(size) == band]
            cells.append(f"{statistics.geometric_mean(ratios):.2f} ({min(ratios):.2f})" if ratios else "-")
        print(f"| {band} | " + " | ".join(cells) + " |")
    for band in BANDS:
        if in_band := [result for result in results if result.case.band(size) == band]:
            worst = min(in_band, key=lambda result: result.ratio)
            slower = sum(result.ratio < 1 for result in in_band)
            print(f"{band}: {slower} of {len(in_band)} are slower; the worst is {worst.case}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="Meson's build folder")
    parser.add_argument("--sizes", choices=("matrix", "other"), default="matrix")
    parser.add_argument("--seed", type=int, default=1, help="picks the cases, and the other sizes")
    parser.add_argument("--each", type=int, default=30, help="cases for each operation and band")
    parser.add_argument("--band", choices=BANDS, action="append", help="only this band; may be repeated")
    parser.add_argument("--dtype", choices=("uint8", "float16", "float32", "float64"), default="float32")
    options = parser.parse_args()

    rng = random.Random(options.seed)
    size = np.dtype(options.dtype).itemsize
    population = listed(options.build, []) if options.sizes == "matrix" else other_sizes(options.build, rng)
    cases = [
        c for c in sample(population, options.each, size, rng) if c.band(size) in (options.band or BANDS)
    ]
    if not cases:
        parser.error("no case was chosen")
    room = max(math.prod(shape) for case in cases for shape in (case.dst_shape, case.src_shape))
    memories = (aligned(room, options.dtype), aligned(room + 1, options.dtype))
    clx = Clindex(options.build)
    print(f"PyTorch {torch.__version__} with {torch.get_num_threads()} threads, NumPy {np.__version__}")
    summarise(
        [measure(clx, case, memories, make_index(options.build, case, options.seed)) for case in cases], size
    )


if __name__ == "__main__":
    main()
