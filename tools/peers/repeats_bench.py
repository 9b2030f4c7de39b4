"""Two sums that are often far slower than they should be: all indices equal, and bf16."""

import argparse
from pathlib import Path

import numpy as np

from binding import Array, Clindex, aligned
from timing import best_time


def add_time(clx: Clindex, shape: tuple[int, int], index: Array, dtype: str) -> float:
    """Along dim 1. bf16 is the high half of f32."""
    dst, src = (aligned(shape[0] * n, "float32").reshape(shape[0], n) for n in (shape[1], len(index)))
    if dtype == "bfloat16":
        dst, src = ((array.view(np.uint32) >> 16).astype(np.uint16) for array in (dst, src))
    seconds = best_time(clx.prepare("index_add", dst, src, 1, index, dtype))
    clx.release()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="Meson's build folder")
    clx = Clindex(parser.parse_args().build)
    rng = np.random.default_rng(1)
    indices = (np.full(114_688, 5), rng.integers(0, 40_000, 114_688))
    equal, spread = (add_time(clx, (3, 40_000), index, "float32") for index in indices)
    print(f"114,688 equal indices into (3, 40000): {equal / spread:.2f}x the time of random ones")
    index = rng.integers(0, 10, 10**6)
    narrow, wide = (add_time(clx, (10, 10), index, dtype) for dtype in ("bfloat16", "float32"))
    print(f"10^6 indices into (10, 10) of bf16: {narrow / wide:.2f}x the time of f32")


if __name__ == "__main__":
    main()
