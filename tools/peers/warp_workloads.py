"""Counts what the GPU family asks of memory in the small workloads, and in the operations that they lack."""

import argparse
import ctypes
from pathlib import Path

from binding import Clindex, aligned
from corners import Drawer
from warp_meter import LIMITS, Launch, add_meter_options, announce, metered_cases
from workloads import list_workloads, make_tensors

ELEMENTS = 100_000
VOLUME = (20, 40, 128)


def run_cases(build: Path) -> None:
    clx = Clindex(build, copies=True)
    for workload in list_workloads(clx, 0):
        if not workload.is_large:
            make_tensors(clx, workload)
            announce(workload.name.decode())
            clx.loop(workload.call)(1)
            clx.release()
    for op in ("index_reduce", "gather", "scatter", "gather_nd", "scatter_nd", "is_partitioned"):
        announce(f"`{op}`")
        clx.loop(Drawer(op, is_plain=True).draw(op, ELEMENTS).arguments(clx))(1)
        clx.release()
    announce("`stencil27`")
    volumes = [
        clx.wrap(aligned(VOLUME[0] * VOLUME[1] * VOLUME[2], "float32").reshape(VOLUME)) for _ in range(2)
    ]
    clx.check(clx.lib.repeat_stencil(clx.rt, *volumes, (ctypes.c_double * 27)(*range(27)), 0, 1))


def row_of(name: str, launches: list[Launch]) -> str:
    """Gives the launch that touches the most sectors, and its share of them."""
    main = max(launches, key=lambda launch: launch.counts["sectors"])
    share = main.counts["sectors"] / sum(launch.counts["sectors"] for launch in launches)
    cells = [name, str(len(launches)), f"`{main.kernel}`", f"{share:.0%}"]
    cells += [
        ("**{:.2f}**" if main.counts[count] > most else "{:.2f}").format(main.counts[count])
        for count, most in LIMITS.items()
    ]
    return "| " + " | ".join([*cells, f"{main.counts['instructions']:.0f}"]) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_meter_options(parser)
    options = parser.parse_args()
    if options.simulated:
        run_cases(options.build)
        return
    columns = ["Case", "Launches", "Main kernel", "Its share", *LIMITS, "instructions"]
    print("| " + " | ".join(columns) + " |\n" + "| --- " * len(columns) + "|")
    for (name,), launches in metered_cases(options.meter):
        print(row_of(name, launches), flush=True)


if __name__ == "__main__":
    main()
