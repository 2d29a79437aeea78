"""Telling the long form from the wide, and finding which of its columns is which."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ...spreadsheets import Column
from . import roles
from .order import clocks
from .scale import Scale

_WHO = {
    "forecaster", "predictor", "expert", "model", "method", "player", "tipster", "pollster",
    "source", "version", "participant", "user", "username", "student", "analyst", "judge",
    "person", "who", "name", "variable",
}  # fmt: skip
_WHAT = {"forecast", "prediction", "pred", "probability", "prob", "p", "value", "estimate"}
_MOST_LABELS = 12
_MOST_CLASHES = 0.25  # Beyond this share, clashing rows are no slips: the form is another.
_CONVINCING_ROUNDS = 8

Codes = NDArray[np.intp]


class Named(NamedTuple):
    """What the caller has said."""

    forecaster: Column | None
    forecast: Column | None
    keys: tuple[Column, ...]


class Form(NamedTuple):
    forecaster: Column
    forecast: Column
    keys: tuple[Column, ...]  # together they tell the rounds apart


class _Fit(NamedTuple):
    who: Column
    keys: tuple[Column, ...]
    clashes: float  # the share of rows that repeat a forecaster or dispute an outcome
    rounds: int

    def doubt(self) -> tuple[float, ...]:
        untimed = len(self.keys) - len(clocks(self.keys))
        return not _says_who(self.who), self.clashes, len(self.keys), self.who.codes.max(), untimed


def joint_codes(columns: Sequence[Column]) -> Codes:
    """A number from 0 up for each different combination of cells."""
    codes = columns[0].codes
    for column in columns[1:]:
        codes = np.unique(codes * (column.codes.max() + 1) + column.codes, return_inverse=True)[1]
    return codes


def find_form(rest: Sequence[Column], outcome: Column, named: Named, scale: Scale) -> Form | None:
    """The long form's columns, or None for a table in the wide form.

    It is long if some labels mark rounds, each with one outcome and one row for a forecaster.
    """
    free = [column for column in rest if column not in (*named[:2], *named.keys)]
    numeric, labels = roles.sort_out(free, outcome, *scale)
    numbered = [each for each in numeric if _says_who(each) and _numbers_people(each, scale)]
    numeric = [each for each in numeric if each not in numbered]
    labels = [label for label in numbered + labels if label.kind != "empty"][:_MOST_LABELS]
    if named.forecaster and named.keys:
        return Form(named.forecaster, named.forecast or _forecast(numeric, outcome), named.keys)
    if not any(named) and not numeric:
        return None

    wanted = any(named) or len(numeric) == 1
    people = (
        [named.forecaster]
        if named.forecaster
        else [label for label in labels if label.kind == "text" or _says_who(label)]
    )
    fits = [
        fit
        for who in people
        for fit in _fits(who, [named.keys] if named.keys else _key_sets(labels, who), outcome)
        if fit.clashes <= (_MOST_CLASHES if wanted or _says_who(who) else 0)
        and (wanted or _says_who(who) or fit.rounds >= _CONVINCING_ROUNDS)
    ]
    if fits:
        best = min(fits, key=_Fit.doubt)
        return Form(best.who, named.forecast or _forecast(numeric, outcome), best.keys)
    suspects = [who for who in people if _says_who(who) and 0 < 2 * who.codes.max() < len(who.rows)]
    if any(named) or (wanted and suspects):
        raise ValueError(
            "The table seems to have one forecast a row, but it is not clear which rows make a "
            "round. Name the columns for the forecaster (--forecaster) and the round (--round-by), "
            "or, if a row is a round, those of the forecasts (--columns)."
        )
    return None


def _says_who(column: Column) -> bool:
    return not _WHO.isdisjoint(roles.words(column))


def _numbers_people(column: Column, scale: Scale) -> bool:
    """A column named model may number the models, or hold one model's forecasts."""
    values = column.reading.values
    return bool(values.max() > scale.high) and roles.is_whole(column)


def _key_sets(labels: Sequence[Column], who: Column) -> Iterator[tuple[Column, ...]]:
    others = [label for label in labels if label is not who]
    if others and _repeats(who.codes):
        usable = [label for label in others if _repeats(label.codes)]
        for size in (1, 2, 3):
            yield from combinations(usable, size)


def _repeats(codes: Codes) -> bool:
    return bool(0 < codes.max() < 0.8 * len(codes))


def _fits(who: Column, key_sets: Iterable[tuple[Column, ...]], outcome: Column) -> Iterator[_Fit]:
    """How well each set of keys would do, until none could do better."""
    values = outcome.reading.values
    known = ~np.isnan(values)
    enough = math.inf
    for keys in key_sets:
        if len(keys) > enough:
            return
        rounds = joint_codes(keys)
        if _repeats(rounds):
            agreed = np.zeros(rounds.max() + 1)
            agreed[rounds[known]] = values[known]
            clashes = np.count_nonzero(agreed[rounds[known]] != values[known])
            clashes += (
                len(rounds) - pl.Series(rounds * (who.codes.max() + 1) + who.codes).n_unique()
            )
            enough = enough if clashes else len(keys)
            yield _Fit(who, keys, clashes / len(rounds), len(agreed))


def _forecast(numeric: Sequence[Column], outcome: Column) -> Column:
    tests: list[Callable[[Column], bool]] = [
        lambda column: not _WHAT.isdisjoint(roles.words(column)),
        lambda column: not set(roles.words(outcome)).isdisjoint(roles.words(column)),
    ]
    likely = numeric
    for test in tests:
        likely = [*filter(test, likely)] or likely
    if len(likely) != 1 or (len(numeric) > 1 and not tests[0](likely[0])):
        which = f"any of {roles.names(numeric)}" if numeric else "none of its columns"
        raise ValueError(
            f"The table has one forecast a row, which could be in {which}. Name that column "
            "(--forecast), or, if a row is a round, the columns of the forecasts (--columns)."
        )
    return likely[0]
