"""Runs the calling script again under warp-meter, and reads what it counted."""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

LIMITS = {"loads": 2, "stores": 1.5, "banks": 1.5, "divisions": 0.5}


@dataclass(frozen=True)
class Launch:
    kernel: str
    counts: dict[str, float]


def add_meter_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("meter", help="the command that runs a program under warp-meter")
    parser.add_argument("--build", type=Path, default=Path("build"), help="Meson's build folder")
    parser.add_argument("--simulated", action="store_true", help=argparse.SUPPRESS)


def announce(*fields: object) -> None:
    """On the simulator, before a case's launches."""
    print("case", *fields, sep="\t", file=sys.stderr, flush=True)


def metered_cases(meter: str) -> Iterator[tuple[list[str], list[Launch]]]:
    """The fields that each case announced, and its launches."""
    command = [meter, sys.executable, *sys.argv, "--simulated"]
    fields: list[str] = []
    launches: list[Launch] = []
    environment = {**os.environ, "CLINDEX_FAMILY": "gpu"}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as child:
        for line in child.stderr or ():
            if line.startswith("case\t"):
                if fields:
                    yield fields, launches
                fields, launches = line.strip().split("\t")[1:], []
            elif line.startswith("warp-meter kernel="):
                told = dict(field.split("=") for field in line.split()[1:])
                counts = {name: float(told[name]) for name in ("sectors", *LIMITS, "instructions")}
                launches.append(Launch(told["kernel"], counts))
            else:
                print(line, end="", file=sys.stderr)
    if child.returncode:
        sys.exit(child.returncode)
    yield fields, launches
