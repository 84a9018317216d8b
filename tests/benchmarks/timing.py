"""Timing two things in one run, since only their ratio carries to another machine."""

import time
from pathlib import Path
from statistics import median

PUBLIC_TABLES = Path(__file__).parents[3] / "shared" / "data"


def seconds(work, budget=1.0):
    """The median of as many runs as the budget allows. `work` gets a new seed each time."""
    times, seed = [], 0
    while sum(times) < budget and len(times) < 30:
        seed += 1
        start = time.perf_counter()
        work(seed)
        times.append(time.perf_counter() - start)
    return median(times)


def shown(time_taken):
    return f"{time_taken * 1000:.3g} ms" if time_taken < 1 else f"{time_taken:.1f} s"


def against(ours, theirs, peer):
    return f"{shown(ours)}; {peer} {shown(theirs)}; {theirs / ours:.{0 if theirs > 10 * ours else 1}f}×"
