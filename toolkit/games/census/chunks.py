"""Running a job's chunks, here or on any executor, so that each is counted exactly once."""

import os
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from reprlib import repr as brief
from typing import TYPE_CHECKING, Self

import numpy as np

from .forecasting import Pulse
from .playing import WIDEST, is_vectorised
from .tally import Tally

if TYPE_CHECKING:
    from ..game import Game

_TICK = 0.04
_ATTEMPTS = 4
_PATIENCE = 2.0
"""After so many seconds a silent chunk is sent again, and each time the wait doubles."""
_IN_FLIGHT = 256


class Progress(float):
    """The share of the work that is done, from 0 to 1, and an estimate of the time left."""

    seconds_left: float | None

    @classmethod
    def after(cls, share: float, seconds: float) -> Self:
        progress = cls(share)
        progress.seconds_left = seconds * (1 - share) / share if share else None
        return progress


Watcher = Callable[[Progress], object]
"""Called on the caller's thread, many times a second. To cancel the work, it raises."""


@dataclass(frozen=True)
class Job(ABC):
    """Work in numbered chunks. How it is cut depends on the game alone, never on the machine."""

    game: "Game"
    rounds: int
    width: int = WIDEST

    @property
    @abstractmethod
    def chunks(self) -> int: ...

    @abstractmethod
    def tally(self, chunk: int, pulse: Pulse) -> Tally: ...

    @property
    def threads(self) -> int:
        """Players written in Python gain nothing from threads, and may not be safe on them."""
        if not is_vectorised(self.game):
            return 1
        usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None
        return min(usable or os.cpu_count() or 1, self.chunks)


def gather(job: Job, progress: Watcher | None = None, executor: Executor | None = None) -> Tally:
    """Add the chunks up in their own order, so that even the rounding is always the same."""
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function of the share done, not {brief(progress)}.")
    # Having once freed a block this large, glibc keeps freed memory for the next chunk. Otherwise
    # it hands the pages back each time, and a sample spends a third of its time on page faults.
    np.empty(16 * 2**20, np.uint8)
    total, done = Tally.empty(job.game, job.rounds), 0
    started = time.perf_counter()
    due = started

    def pulse() -> None:
        nonlocal due
        if progress and (now := time.perf_counter()) >= due:
            due = now + _TICK / 2
            progress(Progress.after(done / job.chunks, now - started))

    pulse()
    with closing(_tallies(job, executor, pulse)) as parts:
        for part in parts:
            total.add(part)
            done += 1
            pulse()
    if progress:
        progress(Progress.after(1, 0))
    return total


def expected_seconds(job: Job) -> float:
    """From the time that one chunk takes on this machine."""
    started = time.perf_counter()
    job.tally(job.chunks // 2, _carry_on)
    return (time.perf_counter() - started) * job.chunks / job.threads


def _tallies(job: Job, executor: Executor | None, pulse: Pulse) -> Generator[Tally, None, None]:
    if executor is not None:
        if not hasattr(executor, "submit") or hasattr(executor, "get_executor"):
            raise TypeError(
                "executor must be a concurrent.futures executor, such as ProcessPoolExecutor() "
                f"or a Dask client's get_executor(), not {brief(executor)}."
            )
        yield from _Dispatch(job, executor, _IN_FLIGHT).in_order(pulse)
    elif job.chunks == 1 or not is_vectorised(job.game):
        yield from (job.tally(chunk, pulse) for chunk in range(job.chunks))
    else:
        threads = ThreadPoolExecutor(job.threads)
        try:
            yield from _Dispatch(job, threads, 4 * job.threads).in_order(pulse)
        finally:
            threads.shutdown(wait=False)


def _work(job: Job, chunk: int) -> tuple[int, Tally]:
    return chunk, job.tally(chunk, _carry_on)


def _carry_on() -> None:
    pass


class _Dispatch:
    """A chunk that fails or stays silent is sent again. Its first tally counts, and no other."""

    def __init__(self, job: Job, executor: Executor, window: int) -> None:
        self._job, self._executor, self._window = job, executor, window
        self._waiting: dict[Future[tuple[int, Tally]], int] = {}
        self._arrived: dict[int, Tally] = {}
        self._failures: Counter[int] = Counter()

    def in_order(self, pulse: Pulse) -> Iterator[Tally]:
        unsent, patience = iter(range(self._job.chunks)), _PATIENCE
        try:
            for wanted in range(self._job.chunks):
                for chunk in islice(unsent, 1 if wanted else self._window):
                    self._send(chunk)
                    pulse()
                since = time.perf_counter()
                while wanted not in self._arrived:
                    self._collect(wanted)
                    pulse()
                    if time.perf_counter() - since > patience:
                        self._send(wanted)
                        since, patience = time.perf_counter(), 2 * patience
                yield self._arrived.pop(wanted)
        finally:
            for future in self._waiting:
                future.cancel()

    def _send(self, chunk: int) -> None:
        self._waiting[self._executor.submit(_work, self._job, chunk)] = chunk

    def _collect(self, wanted: int) -> None:
        wait(self._waiting, _TICK, FIRST_COMPLETED)
        for future in [future for future in self._waiting if future.done()]:
            asked = self._waiting.pop(future)
            error = None if future.cancelled() else future.exception()
            if isinstance(error, ValueError | TypeError):  # a player's fault, which would recur
                raise error
            if not error and not future.cancelled():
                chunk, tally = future.result()
                if chunk >= wanted:
                    self._arrived.setdefault(chunk, tally)
            if asked >= wanted and asked not in self._arrived:
                self._failures[asked] += 1
                if self._failures[asked] == _ATTEMPTS:
                    raise ValueError(
                        f"The executor lost the same chunk {_ATTEMPTS} times, the last with "
                        f"{error!r}. Its workers need inductionlab, and picklable players."
                    ) from error
                self._send(asked)
