"""Better but no best: methods that keep another's successes and add a list of sequences."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

from ..methods import Learner, Method, MethodLike, as_method
from .bits import BitsLike, as_list
from .chances import binary
from .schedules import Delta

MAX_SEQUENCES = 10_000

Sequences = Iterable[BitsLike | MethodLike]
Manner = Literal["following", "switching", "slow admission"]


def following(method: MethodLike, sequences: Sequences) -> Method:
    """After n bits, follow the earliest of the first n sequences that fits, or else the method.

    A sequence is bits as `Delta` takes them, or a method, which stands for what it guesses.
    """
    return _improve(method, sequences, "following")


def switching(method: MethodLike, sequences: Sequences) -> Method:
    """Change between the method and `following` at each error. It learns what either learns."""
    return _improve(method, sequences, "switching")


def slow_admission(method: MethodLike, sequences: Sequences) -> Method:
    """As `following`, but with only the first lg n sequences. It keeps weak learning too."""
    return _improve(method, sequences, "slow admission")


def _improve(like: MethodLike, sequences: Sequences, manner: Manner) -> Method:
    method = as_method(like)
    members = tuple(
        binary(sequence) if callable(sequence) else Delta(sequence)
        for sequence in as_list(sequences, "The sequences", MAX_SEQUENCES)
    )
    return Improved(method, members, manner, f"{method.name} with {manner}")


@dataclass(frozen=True)
class Improved(Method):
    method: Method
    sequences: tuple[Method, ...]
    manner: Manner
    name: str = ""

    def start(self) -> Learner:
        slow = self.manner == "slow admission"
        fitting = [(1 << j if slow else j, s.start()) for j, s in enumerate(self.sequences, 1)]
        return _Follower(self.method.start(), fitting, self.manner == "switching")

    def among(self, values: tuple[float, ...] | None) -> Method:
        return replace(self, method=self.method.among(values))


@dataclass
class _Follower(Learner):
    inner: Learner
    fitting: list[tuple[int, Learner]]
    """The sequences that agree with the bits so far, each with the length that admits it."""
    switches: bool
    odd_errors: bool = False
    seen: int = 0
    said: float | None = None

    def predict(self) -> float:
        if self.said is None:
            made = self._followed() if self.odd_errors or not self.switches else None
            if made is None:
                made = self.inner.predict()
            self.said = 1.0 if made >= 0.5 else 0.0 if made < 0.5 else made
        return self.said

    def _followed(self) -> float | None:
        for admitted, sequence in self.fitting:
            if admitted > self.seen:
                break
            if (made := sequence.predict()) >= 0:  # a finite sequence ends in NaN
                return made
        return None

    def observe(self, event: float) -> None:
        bit = 1.0 if event >= 0.5 else 0.0
        if self.fitting:
            # Once no sequence fits, both sides say the same and the parity no longer matters.
            if self.switches and self.predict() != bit:
                self.odd_errors = not self.odd_errors
            self._keep_those_that_fit(bit)
        self.inner.observe(event)
        self.seen += 1
        self.said = None

    def _keep_those_that_fit(self, bit: float) -> None:
        kept = []
        for entry in self.fitting:
            sequence = entry[1]
            if sequence.predict() >= 0.5 if bit else sequence.predict() < 0.5:
                sequence.observe(bit)
                kept.append(entry)
        self.fitting = kept

    def fork(self) -> Self:
        fitting = [(admitted, sequence.fork()) for admitted, sequence in self.fitting]
        inner = self.inner.fork()
        return type(self)(inner, fitting, self.switches, self.odd_errors, self.seen, self.said)
