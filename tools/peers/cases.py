"""Samples of the index matrix and of other sizes, from the tool's own generator."""

import csv
import ctypes
import math
import random
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from binding import Array, load
from records import short_dtype

PASSES = {"index_select": 2, "index_add": 3, "index_copy": 2, "index_fill": 1}
# The fewest bytes that a case of each band moves.
BANDS = {"large": 16 << 20, "mid": 256 << 10, "small": 0}
# Random groups for each size and rank. With fewer, the luck of their sizes outweighs the rest.
GROUPS_EACH = 4


def band_of(moved: float) -> str:
    return next(band for band, least in BANDS.items() if moved >= least)


@dataclass(frozen=True)
class Case:
    group: str
    op: str
    dst_shape: tuple[int, ...]
    dst_strides: tuple[int, ...]
    src_shape: tuple[int, ...]
    src_strides: tuple[int, ...]
    dim: int
    count: int
    pattern: str

    def bytes_moved(self, size: int) -> int:
        return PASSES[self.op] * size * self.count * math.prod(self.dst_shape) // self.dst_shape[self.dim]

    def band(self, size: int) -> str:
        return band_of(self.bytes_moved(size))

    def record(self, dtype: str) -> dict[str, object]:
        """As a sweep names it."""
        dst = f"B = {list(self.dst_shape)} (stride {self.dst_strides})"
        src = f"A = {list(self.src_shape)} (stride {self.src_strides})"
        end = f"{src} dim = {self.dim}" if self.src_shape else f"dim = {self.dim} fill_cnt = {self.count}"
        return {
            "group": self.group,
            "layout": f"{dst} {end}",
            "name": f"{self.op}{'' if self.op == 'index_select' else '_'} {self.pattern}",
            "op": self.op,
            "dtype": short_dtype(dtype),
            "pattern": self.pattern,
            "bytes": self.bytes_moved(np.dtype(dtype).itemsize),
        }

    def __str__(self) -> str:
        source = f" A={list(self.src_shape)}/{list(self.src_strides)}" if self.src_shape else ""
        layout = f"B={list(self.dst_shape)}/{list(self.dst_strides)}{source}".replace(", ", ",")
        return f"{self.op} {self.pattern} {layout} dim={self.dim} n={self.count}"


def numbers(text: str) -> tuple[int, ...]:
    return () if text == "-" else tuple(int(number) for number in text.split(","))


def listed(build: Path, options: list[str]) -> list[Case]:
    command = [str(build / "tools" / "clindex"), "sweep", "--full", "--list", *options]
    lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return [
        Case(
            row["dimensions"],
            row["op"],
            numbers(row["dst_shape"]),
            numbers(row["dst_strides"]),
            numbers(row["src_shape"]),
            numbers(row["src_strides"]),
            int(row["dim"]),
            int(row["count"]),
            row["pattern"],
        )
        for row in csv.DictReader(lines, delimiter="\t")
    ]


def other_sizes(build: Path, rng: random.Random) -> list[Case]:
    """Groups by the matrix's rule, of random sizes. Each size of tensor and rank has an equal share."""
    cases = []
    for elements in (3e3, 1e5, 2e6, 4e7):
        for rank in GROUPS_EACH * (2, 3, 4):
            weights = sorted(rng.uniform(0.5, 1.5) for _ in range(rank + 1))
            sizes = [max(2, round(elements ** (weight / sum(weights[1:])))) for weight in weights]
            rng.shuffle(sizes)
            options = [
                "--dimensions",
                ",".join(map(str, sizes)),
                "--sample",
                str({2: 1, 3: 0.2, 4: 0.01}[rank]),
            ]
            cases += rng.choices(listed(build, options), k=500)
    return cases


def sample(cases: list[Case], each: int, size: int, rng: random.Random) -> list[Case]:
    """The same number of cases from each band of each operation."""
    strata = defaultdict(list)
    for case in dict.fromkeys(cases):
        strata[case.band(size), case.op].append(case)
    return [case for _, group in sorted(strata.items()) for case in rng.sample(group, min(each, len(group)))]


def make_index(build: Path, case: Case, seed: int) -> Array:
    patterns = load(build)
    patterns.pattern_name.restype = ctypes.c_char_p
    pattern = 0
    while patterns.pattern_name(pattern).decode() != case.pattern:
        pattern += 1
    extent = (case.src_shape if case.op == "index_select" else case.dst_shape)[case.dim]
    index = np.empty(case.count, np.int64)
    wide = ctypes.c_int64
    patterns.pattern_fill(
        ctypes.c_void_p(index.ctypes.data), pattern, wide(case.count), wide(extent), wide(seed)
    )
    return index
