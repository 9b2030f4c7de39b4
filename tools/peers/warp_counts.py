"""Counts what the GPU family asks of memory, beside a naive kernel. The method is in docs/performance.md."""

import argparse
import ctypes
import math
import random
import statistics
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from binding import Clindex, aligned, view
from cases import Case, listed, make_index
from warp_meter import LIMITS, add_meter_options, announce, metered_cases

MOST_ELEMENTS = 50_000
DRAWS = 5000
SHUFFLED_FACTOR = 2.5

Counts = dict[str, float]


def axes_by_stride(shape: tuple[int, ...], strides: tuple[int, ...]) -> list[int]:
    return sorted(range(len(shape)), key=lambda axis: (shape[axis] == 1, strides[axis]))


def halved(shape: tuple[int, ...], strides: tuple[int, ...], axis: int) -> tuple[tuple[int, ...], ...]:
    """The shape, and dense strides in the same order."""
    smaller = tuple((extent + 1) // 2 if at == axis else extent for at, extent in enumerate(shape))
    order = axes_by_stride(shape, strides)
    return smaller, tuple(math.prod(smaller[a] for a in order[: order.index(at)]) for at in range(len(shape)))


def scaled_down(case: Case) -> Case:
    """Halves one axis after another. Those that are fastest in a tensor are kept eight times as long."""
    fastest = {axes_by_stride(case.dst_shape, case.dst_strides)[0]}
    fastest |= set(axes_by_stride(case.src_shape, case.src_strides)[:1])
    while case.bytes_moved(1) > 2 * MOST_ELEMENTS:
        named = [case.count if at == case.dim else extent for at, extent in enumerate(case.dst_shape)]
        axis = max(range(len(named)), key=lambda at: named[at] / (8 if at in fastest else 1))
        dst, src = (
            halved(case.dst_shape, case.dst_strides, axis),
            halved(case.src_shape, case.src_strides, axis),
        )
        count = (case.count + 1) // 2 if axis == case.dim else case.count
        case = replace(
            case, dst_shape=dst[0], dst_strides=dst[1], src_shape=src[0], src_strides=src[1], count=count
        )
    return case


def run_cases(build: Path, seed: int, each: int) -> None:
    """On the simulator. Before each case's launches, a line tells its class and the kind of its index."""
    clx = Clindex(build, copies=True)
    source = Path(__file__).with_name("naive.cl").read_bytes()
    rng = random.Random(seed)
    groups = defaultdict(list)
    for case in listed(build, []):
        groups[frozenset((*case.dst_shape, *case.src_shape, case.count))].append(case)
    taken: dict[str, int] = defaultdict(int)
    memory = aligned(1 << 24, "float32")
    for _ in range(DRAWS):
        case = scaled_down(rng.choice(rng.choice(list(groups.values()))))
        index = make_index(build, case, seed)
        dst, src = (
            view(memory, case.dst_shape, case.dst_strides),
            view(memory, case.src_shape, case.src_strides),
        )
        arguments = clx.arguments(case.op, [dst, src if case.src_shape else None, index], case.dim)
        op, shape, *_ = clx.explain(arguments).layout_class.decode().split("/")
        kind = (
            "repeats"
            if len(set(index)) < len(index)
            else "in order"
            if all(index[1:] > index[:-1])
            else "shuffled"
        )
        if taken[stratum := f"{op}\t{shape}\t{kind}"] < each:
            taken[stratum] += 1
            announce(stratum, case)
            clx.loop(arguments)(1)
            clx.check(clx.lib.naive_call(clx.rt, ctypes.byref(arguments), source))
        clx.release()


def misses(counts: Counts, shape: str, kind: str) -> list[str]:
    factor = SHUFFLED_FACTOR if shape.startswith("index-fast") and kind != "in order" else 1
    return [
        name for name, most in LIMITS.items() if counts[name] > most * (1 if name == "divisions" else factor)
    ]


def summarise(rows: dict[tuple[str, str], list[tuple[Counts, Counts, bool]]]) -> None:
    print("\nThe main kernel, as mean (worst); then the naive kernel's means\n")
    columns = [
        "Layout",
        "Index",
        "Cases",
        "Over",
        *LIMITS,
        "instructions",
        "Naive loads",
        "stores",
        "divisions",
    ]
    print("| " + " | ".join(columns) + " |\n" + "| --- " * len(columns) + "|")
    for key, cases in sorted(rows.items()):
        cells = [*key, str(len(cases)), str(sum(is_over for _, _, is_over in cases))]
        for name in LIMITS:
            values = [ours[name] for ours, _, _ in cases]
            cells.append(f"{statistics.mean(values):.2f} ({max(values):.2f})")
        cells.append(f"{statistics.median(ours['instructions'] for ours, _, _ in cases):.0f}")
        cells += [
            f"{statistics.mean(naive[name] for _, naive, _ in cases):.1f}"
            for name in ("loads", "stores", "divisions")
        ]
        print("| " + " | ".join(cells) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_meter_options(parser)
    parser.add_argument("--seed", type=int, default=1, help="picks the cases")
    parser.add_argument(
        "--each", type=int, default=3, help="cases for each operation, layout and kind of index"
    )
    options = parser.parse_args()
    if options.simulated:
        run_cases(options.build, options.seed, options.each)
        return
    rows = defaultdict(list)
    for (op, shape, kind, case), (*_, ours, naive) in metered_cases(options.meter):
        over = misses(ours.counts, shape, kind)
        print(f"{'OVER ' + ','.join(over) if over else 'ok':17} {shape} {kind}: {ours} {case}", flush=True)
        rows["fill" if op == "index_fill" else shape, kind].append((ours.counts, naive.counts, bool(over)))
    summarise(rows)


if __name__ == "__main__":
    main()
