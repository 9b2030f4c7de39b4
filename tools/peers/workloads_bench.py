"""The workloads suite, beside the faster of PyTorch and NumPy."""

import argparse
import ctypes
import math
import statistics
import warnings
from pathlib import Path

import numpy as np
import torch

from binding import REDUCTIONS, Array, Clindex
from records import Records, add_output_option, short_dtype
from rivals import DEVICE_HELP, to_torch, torch_loop
from timing import best_time, loop_of, pause
from twins import Operands, numpy_twins, torch_calls
from workloads import Workload, list_workloads, make_tensors


def operands_of(workload: Workload, arrays: list[Array]) -> Operands:
    dst, src, index, offsets = arrays[:4]
    return Operands(
        dst,
        src,
        index,
        offsets,
        workload.call.dim,
        REDUCTIONS[workload.call.reduction],
        workload.call.include_self,
    )


def measure(clx: Clindex, workload: Workload, device: str | None, records: Records) -> float:
    """Checks our result against each of PyTorch's, and returns the faster peer's time over ours."""
    arrays = make_tensors(clx, workload)
    op = clx.lib.clx_operation_name(workload.call.operation).decode()
    before = arrays[0].copy()
    ours = clx.loop(workload.call)
    ours(1)
    our_result = clx.read()
    pause()
    our_time = best_time(ours)
    strategy = clx.stats().strategy.decode()
    clx.release()

    tensors = operands_of(workload, [None if a is None else to_torch(a, device) for a in arrays])
    torch_time = numpy_time = math.inf
    for call in torch_calls(op, tensors):
        tensors.dst.copy_(torch.from_numpy(before))
        theirs = torch.as_tensor(call()).cpu().numpy()
        # PyTorch may add in another order.
        if not np.allclose(theirs, our_result[: len(theirs)], rtol=1e-3, atol=1e-3):
            raise RuntimeError(f"clindex and PyTorch disagree on {workload.name.decode()}")
        torch_time = min(torch_time, best_time(torch_loop(call, tensors.dst), torch_time))
    pause()
    for call in [] if device else numpy_twins(op, operands_of(workload, arrays)):
        numpy_time = min(numpy_time, best_time(loop_of(call), min(torch_time, numpy_time)))
    named = arrays[0] if arrays[1] is None else arrays[1]
    dtype = short_dtype(named.dtype.name)
    case: dict[str, object] = {
        "group": "large" if workload.is_large else "small",
        "name": f"{workload.name.decode()} {dtype}{list(named.shape)}",
        "op": op,
        "dtype": dtype,
        "bytes": workload.bytes,
    }
    records.add(case, our_time, {"PyTorch": torch_time, "NumPy": numpy_time})
    ratio = min(torch_time, numpy_time) / our_time
    print(
        f"{ratio:6.2f}x {workload.name.decode():20} {'large' if workload.is_large else 'small'}"
        f" {our_time * 1e6:9.1f} us {workload.bytes / our_time / 1e9:6.1f} GB/s {strategy:7}"
        f" torch {torch_time * 1e6:9.1f} numpy {numpy_time * 1e6:9.1f}",
        flush=True,
    )
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="Meson's build folder")
    parser.add_argument(
        "--seed", type=int, default=0, help="0 for the suite's sizes, else for others near them"
    )
    parser.add_argument(
        "--only", action="append", help="the workloads whose names hold this; may be repeated"
    )
    parser.add_argument("--torch-device", help=DEVICE_HELP)
    add_output_option(parser)
    options = parser.parse_args()
    warnings.filterwarnings("ignore", "index_reduce")
    clx = Clindex(options.build, copies=options.torch_device is not None)
    clx.lib.clx_operation_name.restype = ctypes.c_char_p
    print(f"PyTorch {torch.__version__} with {torch.get_num_threads()} threads, NumPy {np.__version__}")
    ratios: dict[bool, list[tuple[float, str]]] = {False: [], True: []}
    records = Records(options.output, "workloads", "PyTorch or NumPy", options.torch_device)
    for workload in list_workloads(clx, options.seed):
        name = workload.name.decode()
        if not options.only or any(word.strip().lower() in name for word in options.only):
            ratios[workload.is_large].append((measure(clx, workload, options.torch_device, records), name))
    if not ratios[True]:
        parser.error("no workload has such a name")
    print("\nFaster peer's time / ours: geometric mean (worst case)")
    for size, cases in {
        "small": ratios[False],
        "large": ratios[True],
        "all": ratios[False] + ratios[True],
    }.items():
        worst, name = min(cases)
        print(f"{size}: {statistics.geometric_mean(ratio for ratio, _ in cases):.2f} ({worst:.2f}, {name})")


if __name__ == "__main__":
    main()
