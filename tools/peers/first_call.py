"""The time from loading clindex to the end of a program's first call, with the caches empty and filled."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from binding import Clindex, aligned
from cases import PASSES

# The dtype, rows, columns, and whether src is transposed.
LAYOUTS = {
    "f32, matching": ("float32", 100, 100, False),
    "f32, transposed": ("float32", 100, 100, True),
    "f32, large, transposed": ("float32", 2600, 2600, True),
    "f16": ("float16", 100, 100, False),
    "f16, narrow": ("float16", 100, 4, False),
}


def first_call(build: Path, op: str, layout: str) -> None:
    dtype, rows, columns, is_transposed = LAYOUTS[layout]
    dst, src = (aligned(rows * columns, dtype).reshape(rows, columns) for _ in range(2))
    index = np.arange(rows)
    start = time.perf_counter()
    clx = Clindex(build)
    clx.prepare(op, dst, src.T if is_transposed else src, 0, index)(1)
    print(f"{time.perf_counter() - start:.2f} s ({clx.stats().strategy.decode()})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="Meson's build folder")
    parser.add_argument("--one", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.one:
        first_call(options.build, *options.one)
        return
    for op in PASSES:
        for layout in LAYOUTS:
            with tempfile.TemporaryDirectory() as cache:
                command = [sys.executable, __file__, "--build", str(options.build), "--one", op, layout]
                environment = {**os.environ, "POCL_CACHE_DIR": cache, "CLINDEX_CACHE_DIR": cache}
                cold, warm = (
                    subprocess.check_output(command, env=environment, text=True).strip() for _ in range(2)
                )
            print(f"{op:13} {layout:23} cold {cold:17} warm {warm}", flush=True)


if __name__ == "__main__":
    main()
