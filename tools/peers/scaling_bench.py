"""How cost follows size: ten times the elements, ten rows of a huge table, and next to nothing."""

import argparse
import ctypes
from pathlib import Path

import numpy as np

from binding import TIMED, Clindex, aligned
from corners import Drawer
from timing import Loop, best_of_turns, best_time

WIDTH = 16


def print_growth(build: Path, elements: float) -> None:
    print(
        f"| Operation | ms for {elements:.0e} | Time for ten times that | Scratch, KB | For ten times that |"
    )
    print("| --- " * 5 + "|")
    for op in TIMED:
        clx = Clindex(build)
        times, peaks = [], []
        for count in (elements, 10 * elements):
            times.append(best_time(clx.loop(Drawer(op, is_plain=True).draw(op, count).arguments(clx))))
            peaks.append(clx.stats().scratch_peak)
            clx.release()
        clx.lib.clx_runtime_destroy(clx.rt)
        growth = f"{peaks[1] / peaks[0]:.1f}" if peaks[0] else peaks[1] or ""
        print(
            f"| {op} | {1e3 * times[0]:.2f} | {times[1] / times[0]:.1f} | {peaks[0] / 1e3:.1f} | {growth} |",
            flush=True,
        )


def print_ten_rows(clx: Clindex) -> None:
    """The huge table's other pages are never touched."""
    print("\n| Ten rows | µs in a table of 100 | In one of 10^8 |\n| --- | --- | --- |")
    for op, dtype in [
        *((f"index_{name}", "float32") for name in ("select", "copy", "add", "fill")),
        ("index_add", "float16"),
    ]:
        loops = {}
        for count in (100, 10**8):
            table, rows = np.zeros((count, WIDTH), dtype), aligned(10 * WIDTH, dtype).reshape(10, WIDTH)
            dst, src = (rows, table) if op == "index_select" else (table, rows)
            loops[str(count)] = clx.prepare(op, dst, src, 0, np.arange(10) * (count // 10))
        print(
            f"| {op}, {dtype} | " + " | ".join(f"{1e6 * t:.1f}" for t in best_of_turns(loops).values()) + " |"
        )
        clx.release()


def print_smallest(clx: Clindex) -> None:
    def empty(call: object) -> Loop:
        return lambda repeats: clx.check(clx.lib.repeat_empty(clx.rt, call, repeats))

    print(
        "\n| Ten elements | Launches | µs | Over an empty launch | Over one with such arguments |\n"
        + "| --- " * 5
        + "|"
    )
    for op in TIMED:
        arguments = Drawer(op).draw(op, 10).arguments(clx)
        loops = {"ours": clx.loop(arguments), "bare": empty(None), "like": empty(ctypes.byref(arguments))}
        ours, bare, like = best_of_turns(loops).values()
        before = clx.stats().launches
        loops["ours"](1)
        launches = clx.stats().launches - before
        print(f"| {op} | {launches} | {1e6 * ours:.1f} | {ours / bare:.2f} | {ours / like:.2f} |", flush=True)
        clx.release()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="Meson's build folder")
    parser.add_argument(
        "--elements", type=float, default=6e7, help="the smaller size, best beyond the caches"
    )
    parser.add_argument(
        "parts", nargs="*", default=["growth", "rows", "smallest"], help="growth, rows or smallest"
    )
    options = parser.parse_args()
    if "growth" in options.parts:
        print_growth(options.build, options.elements)
    if "rows" in options.parts:
        print_ten_rows(Clindex(options.build))
    if "smallest" in options.parts:
        print_smallest(Clindex(options.build))


if __name__ == "__main__":
    main()
