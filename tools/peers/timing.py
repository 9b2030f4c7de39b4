"""The best of several trials."""

import time

from binding import Call

TRIALS = 4
TRIAL_SECONDS = 0.004
# OpenMP's threads spin for a while after their last work.
PAUSE_SECONDS = 0.03


def no_wait() -> None:
    pass


def trial(call: Call, wait: Call, repeats: int) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        call()
    wait()
    return (time.perf_counter() - start) / repeats


def best_time(call: Call, wait: Call = no_wait, to_beat: float = float("inf")) -> float:
    """Seconds per call. A long call that is far behind `to_beat` is not tried again."""
    best = trial(call, wait, 1)
    if best > max(4 * to_beat, 0.02):
        return best
    best = trial(call, wait, 1)
    if best > 4 * to_beat:
        return best
    for _ in range(TRIALS):
        best = min(best, trial(call, wait, max(1, round(TRIAL_SECONDS / best))))
    return best


def pause() -> None:
    time.sleep(PAUSE_SECONDS)
