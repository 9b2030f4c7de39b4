"""Each operation on dense, matching layouts, as a share of the copy limit."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch

from binding import Array, Clindex, aligned
from cases import PASSES
from timing import best_time, loop_of, pause

LIMIT_BYTES = 1 << 30
MEGABYTES = (17, 47, 150, 600, 2000)
ROW = 1531
OPERATIONS = {"copy": 2, "fill": 1, **PASSES}


def copy_limit(clx: Clindex, dst: Array, src: Array) -> float:
    """The bandwidth of the fastest of three plain copies that use every core."""
    cores = torch.get_num_threads()
    with ThreadPoolExecutor(cores) as pool:
        shares = (np.array_split(dst, cores), np.array_split(src, cores))
        loops = {
            "memcpy": loop_of(lambda: list(pool.map(np.copyto, *shares))),
            "PyTorch": loop_of(lambda: torch.from_numpy(dst).copy_(torch.from_numpy(src))),
            "clx_copy": clx.prepare("copy", dst, src, 0, None),
        }
        bandwidths = {}
        for name, loop in loops.items():
            pause()
            bandwidths[name] = 2 * dst.nbytes / best_time(loop)
    clx.release()
    print(
        "Copies of 1 GiB:", ", ".join(f"{name} {speed / 1e9:.1f} GB/s" for name, speed in bandwidths.items())
    )
    return float(max(bandwidths.values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="Meson's build folder")
    clx = Clindex(parser.parse_args().build)
    dst, src = aligned(2 * LIMIT_BYTES // 4, "float32"), aligned(LIMIT_BYTES // 4, "float32")
    limit = copy_limit(clx, dst[: src.size], src)

    print("Rows in order / shuffled")
    print("\n| MB moved | " + " | ".join(OPERATIONS) + " |\n" + "| --- " * (len(OPERATIONS) + 1) + "|")
    for megabytes in MEGABYTES:
        cells = []
        for op, passes in OPERATIONS.items():
            rows = (megabytes << 20) // (4 * ROW * passes)
            to = dst[: rows * ROW].reshape(rows, ROW)
            source = None if passes == 1 else src[: to.size].reshape(to.shape)
            indices = (
                [np.arange(rows), np.random.default_rng(megabytes).permutation(rows)]
                if op in PASSES
                else [None]
            )
            times = [best_time(clx.prepare(op, to, source, 0, index)) for index in indices]
            clx.release()
            cells.append(" / ".join(f"{passes * to.nbytes / seconds / limit:.0%}" for seconds in times))
        print(f"| {megabytes} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
