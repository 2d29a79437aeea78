"""What the benchmarks share."""

import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    job: str
    interface: str  # "script", "command" or "app"
    seconds: float | None = None
    peak_mb: float | None = None
    note: str = ""  # a peer's time and the ratio, a score, or a percentile


def best_of(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest of several runs, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def peak_mb(work: Callable[[], object]) -> float:
    """The most memory that Python and NumPy held for one run."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def script(job: str, work: Callable[[], object], note: str = "", repeats: int = 3) -> Row:
    return Row(job, "script", best_of(work, repeats), peak_mb(work), note)


def command(job: str, *words: str, repeats: int = 3) -> Row:
    """Time `inductionlab WORDS` from start to exit."""
    line = [sys.executable, "-m", "inductionlab", *words]
    seconds = best_of(lambda: subprocess.run(line, check=True, capture_output=True), repeats)
    return Row(job, "command", seconds)
