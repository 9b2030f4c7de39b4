"""Plots each case's speed beside its faster peer, from the folders that index_bench.py --output wrote."""

import argparse
import json
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.ticker import EngFormatter, FuncFormatter

from cases import BANDS, PASSES


def read_points(folder: Path) -> list[tuple[str, float, float]]:
    """The operation, the bytes moved, and the peer's time over ours."""
    ours, peers = (
        [json.loads(line) for line in (folder / name).read_text().splitlines()[1:]]
        for name in ("clindex.jsonl", "peers.jsonl")
    )
    return [(a["op"], a["bytes"], b["seconds"] / a["seconds"]) for a, b in zip(ours, peers, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument(
        "--output", type=Path, required=True, help="an image, whose extension gives its format"
    )
    options = parser.parse_args()
    points = [point for folder in options.folders for point in read_points(folder)]
    figure, panels = plt.subplots(
        1, len(PASSES), figsize=(11, 3.4), sharex=True, sharey=True, layout="constrained"
    )
    for panel, op in zip(panels, PASSES, strict=True):
        own = [(moved, ratio) for name, moved, ratio in points if name == op]
        colours = ["tab:blue" if ratio >= 1 else "tab:orange" for _, ratio in own]
        panel.scatter([moved for moved, _ in own], [ratio for _, ratio in own], s=10, c=colours)
        panel.axhline(1, color="black", linewidth=0.8)
        for edge in filter(None, BANDS.values()):
            panel.axvline(edge, color="grey", linewidth=0.6, linestyle=":")
        panel.set(title=op, xscale="log", yscale="log", xlabel="Bytes moved")
        panel.xaxis.set_major_formatter(EngFormatter(unit="B"))
        panel.yaxis.set_major_formatter(FuncFormatter(lambda ratio, _: f"{ratio:g}\N{MULTIPLICATION SIGN}"))
    panels[0].set_ylabel("Speed over the faster of\nPyTorch and NumPy")
    figure.savefig(options.output, dpi=100)


if __name__ == "__main__":
    main()
