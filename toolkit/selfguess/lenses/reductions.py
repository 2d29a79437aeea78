"""Reductions: ways to make a whole number smaller. Any of them can follow any source."""

from collections.abc import Iterator
from functools import cache
from math import log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.integer]

# Sources are stored modulo this. It has every period up to 10 as a factor, so those survive.
SPAN = 2520
TURN = 240  # the steps in which a direction is measured


class Reductions(NamedTuple):
    phrases: list[str]  # each has a {} for the name of the source
    bits: NDArray[np.float64]
    tables: NDArray[np.uint16]  # the results; then their size, by the largest input
    kinds: list[str]


class _Entry(NamedTuple):
    kind: str
    phrase: str
    bits: float
    results: Numbers | NDArray[np.bool_]


@cache
def reductions() -> Reductions:
    n = np.arange(SPAN, dtype=np.intc)
    makers = _periods, _blocks, _sectors, _runs, _arithmetic
    entries = [_Entry("plain", "{}", 0, n), *(entry for make in makers for entry in make(n))]
    results = np.array([entry.results for entry in entries], np.uint16)
    return Reductions(
        [entry.phrase for entry in entries],
        np.array([entry.bits for entry in entries]),
        np.stack([results, np.maximum.accumulate(results, axis=1) + 1]),
        [entry.kind for entry in entries],
    )


@cache
def of_kinds(*kinds: str) -> NDArray[np.intc]:
    return np.flatnonzero(np.isin(reductions().kinds, kinds)).astype(np.intc)


def _periods(n: Numbers) -> Iterator[_Entry]:
    for period in range(2, 49):
        kind = "tiny" if period <= 3 else "short" if period <= 8 else "long"
        yield _Entry(kind, f"{{}} modulo {period}", 1.5 * log2(period), n % period)
    for period in range(3, 10):
        phrase = f"whether {{}} is a multiple of {period}"
        yield _Entry("multiple", phrase, 0.5 + 1.5 * log2(period), n % period == 0)
        phrase = f"whether {{}} is 1 short of a multiple of {period}"
        yield _Entry("multiple", phrase, 1 + 1.5 * log2(period), (n + 1) % period == 0)
    for limit in range(1, 33):
        phrase = "whether {} is 0" if limit == 1 else f"whether {{}} is below {limit}"
        kind = "zero" if limit == 1 else "few" if limit <= 4 else "below"
        yield _Entry(kind, phrase, max(1.5, 1.6 * log2(limit)), n < limit)


def _blocks(n: Numbers) -> Iterator[_Entry]:
    for size in range(2, 9):
        for short in range(size if size <= 5 else 1):
            phrase = f"{{}} in groups of {size}"
            phrase += f" (the first has {size - short})" if short else ""
            bits = 1 + 1.5 * log2(size) + (1 + log2(size) if short else 0)
            block = (n + short) // size
            yield _Entry("shifted block" if short else "block", phrase, bits, block)
            for period in (2, 3):
                kind = "stripe" if size <= 3 and not short else "wide stripe"
                yield _Entry(kind, f"{phrase}, modulo {period}", bits + period - 1, block % period)


def _sectors(n: Numbers) -> Iterator[_Entry]:
    for sectors in (4, 5, 6, 8, 10, 12, 16):
        phrase = f"which of {sectors} sectors holds {{}}"
        sector = n % TURN * sectors // TURN
        yield _Entry("sector", phrase, log2(sectors), sector)
        for period in (2, 3):
            yield _Entry("sector", f"{phrase}, modulo {period}", log2(sectors) + 1, sector % period)


def _runs(n: Numbers) -> Iterator[_Entry]:
    """Cut the numbers into runs of growing length, and say which run, or where in it."""
    i = np.arange(150)
    series = {
        (first + step * i).tobytes(): 1.5 * (first - 1) + 2 * (step - 1)
        for first in (1, 2, 3, 4)
        for step in (1, 2)
    }
    series[(i // 2 + 1).tobytes()] = 3
    series[(2 ** np.minimum(i, 12)).tobytes()] = 3
    series[np.append(_fibonacci(), i).tobytes()] = 4
    for packed, bits in series.items():
        lengths = np.frombuffer(packed, i.dtype)
        ends = np.cumsum(lengths)
        run = np.searchsorted(ends, n, "right")
        since, until = n - (ends - lengths)[run], ends[run] - 1 - n
        runs = f"runs of length {', '.join(map(str, lengths[:4]))}, …"
        yield _Entry("run", f"which of the {runs} holds {{}}", 7 + bits, run)
        for period in (2, 3, 4):
            phrase = f"which of the {runs} holds {{}}, modulo {period}"
            yield _Entry("run", phrase, 4 + period + bits, run % period)
        yield _Entry("run", f"whether {{}} starts one of the {runs}", 6 + bits, since == 0)
        yield _Entry("run", f"whether {{}} ends one of the {runs}", 6 + bits, until == 0)
        yield _Entry("run", f"how far {{}} is into one of the {runs}", 7 + bits, since)
        yield _Entry("run", f"how far {{}} is from the end of one of the {runs}", 8 + bits, until)


def _arithmetic(n: Numbers) -> Iterator[_Entry]:
    for base in (2, 3, 4, 10):
        digits = n // base ** np.arange(int(np.log(SPAN) / np.log(base)) + 1)[:, None] % base
        total, bits = digits.sum(0), 5 + log2(base)
        written = f"{{}} written in base {base}"
        yield _Entry("digits", f"the digit sum of {written}", bits + 1, total)
        for period in sorted({2, 3, base}):
            phrase = f"the digit sum, modulo {period}, of {written}"
            yield _Entry("digits", phrase, bits + (period != base), total % period)
        zeros = (digits != 0).argmax(0)
        yield _Entry("digits", f"the number of final zeros of {written}", bits + 1, zeros)
        last = np.take_along_axis(digits, np.minimum(zeros + (base == 2), len(digits) - 1)[None], 0)
        which = "the digit before the last 1" if base == 2 else "the last digit other than 0"
        yield _Entry("digits", f"{which} of {written}", bits + 1, last[0])
        length = np.maximum.accumulate(digits[::-1]).astype(bool).sum(0)
        yield _Entry("digits", f"the length of {written}", bits + 1, length)
        if base == 2:
            doubles = np.bitwise_count(n & n >> 1)
            for name, count in ("final zeros", zeros), ("11s", doubles):
                phrase = f"whether {written} has an odd number of {name}"
                yield _Entry("digits", phrase, bits + 2, count % 2)
        if base == 3:
            yield _Entry("digits", f"whether {written} has a 1", bits + 2, (digits == 1).any(0))
    divisors = np.zeros(SPAN, np.intc)
    for small in range(1, int(SPAN**0.5) + 1):
        divisors[small * small :: small] += 2
        divisors[small * small] -= 1
    golden = (5**0.5 - 1) / 2
    yield _Entry("number", "whether {} is prime", 7, divisors == 2)
    yield _Entry("number", "whether {} is a Fibonacci number", 8, np.isin(n, _fibonacci()))
    yield _Entry("number", "whether {} is a power of 2", 8, np.bitwise_count(n) == 1)
    yield _Entry("number", "whether {} is a square", 7, np.sqrt(n) % 1 == 0)
    yield _Entry("number", "the number of divisors of {}", 10, divisors)
    steps = np.diff(np.floor(np.arange(1, SPAN + 2) * golden)).astype(np.intc)
    yield _Entry("number", "whether a line of golden slope steps up at {}", 9, steps)


def _fibonacci() -> Numbers:
    return np.rint(((1 + 5**0.5) / 2) ** np.arange(1, 21) / 5**0.5).astype(np.intp)
