"""The time from loading clindex to the end of a program's first call, with PoCL's cache empty and filled."""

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

# The side of a square, and whether src is transposed: one for each of the f32 programs.
LAYOUTS = {"matching": (100, False), "transposed": (100, True), "large transposed": (2600, True)}


def first_call(build: Path, op: str, layout: str) -> None:
    side, is_transposed = LAYOUTS[layout]
    dst, src = (aligned(side * side, "float32").reshape(side, side) for _ in range(2))
    index = np.arange(side)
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
                environment = {**os.environ, "POCL_CACHE_DIR": cache}
                cold, warm = (
                    subprocess.check_output(command, env=environment, text=True).strip() for _ in range(2)
                )
            print(f"{op:13} {layout:17} cold {cold:16} warm {warm}", flush=True)


if __name__ == "__main__":
    main()
