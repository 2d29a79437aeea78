"""Inside the machine: each adviser's idea, record, weight and vote."""

import math

import numpy as np

from ..kit import Box, Formula, Sheet, number, percent
from .cast import draw_tiles
from .machine import Match

IDEAS = {
    "switch": "you will change keys",
    "repeat": "you will type the same again",
    "pairs": "you type in pairs, like 0011",
    "even out": "you even out the last five",
    "memory 0": "you have a favourite key",
    "memory 1": "your last key gives you away",
    **{f"memory {n}": f"your last {n} keys give you away" for n in (2, 3, 4)},
}


def draw_advisers(sheet: Sheet, box: Box, match: Match, names: tuple[str, ...]) -> None:
    """Each weight is a bar, which reaches left for a vote of 0 and right for a vote of 1."""
    rounds, weights, advice = len(match.keys), match.weights[-1], match.advice[-1]
    head, *rows, foot = box.rows(*[1] * (len(names) + 1), 1.25)
    scale = max(weights.max(), 0.4)
    _, ideas, record, scales = _columns(head)
    sheet.text(head.x, head.centre.y, "Adviser", 13, "muted", align="left")
    sheet.text(ideas.x, head.centre.y, "Its idea", 13, "muted", align="left")
    sheet.text(record.right, head.centre.y, "Success", 13, "muted", align="right")
    sheet.text(*scales.at(0.25, 0.5), "weight on 0", 13, "muted")
    sheet.text(*scales.at(0.75, 0.5), "weight on 1", 13, "muted")
    for at, (name, row) in enumerate(zip(names, rows, strict=True)):
        best, y = rounds > 0 and weights[at] == weights.max(), row.centre.y
        label, ideas, record, scales = _columns(row)
        if best:
            sheet.rect(row.trim(left=-6), "card", radius=6)
        sheet.text(label.x, y, name, 14, bold=True, align="left", width=label.width)
        sheet.text(ideas.x, y, IDEAS.get(name, "your own"), 14, bold=best, align="left")
        rate = percent(match.successes[-1, at] / rounds) if rounds else "–"
        sheet.text(record.right, y, rate, 14, bold=best, align="right")
        if not math.isnan(advice[at]):
            _draw_vote(sheet, scales, weights[at], advice[at], scale)
    sheet.line([scales.centre.x] * 2, [head.bottom, foot.y], "muted", 1)
    _draw_outcome(sheet, foot, match)
    sheet.record("Weight", names, weights)


def _columns(row: Box) -> list[Box]:
    return row.columns(1.15, 2.8, 0.55, 3.7, gap=6)


def _draw_vote(sheet: Sheet, box: Box, weight: float, advice: float, scale: float) -> None:
    x, y = box.centre
    unit = weight / scale * (box.width / 2 - 44)
    left, right = x - unit * (1 - advice), x + unit * advice
    sheet.rect(Box(left, y - 8, max(right - left, 1), 16), "green", alpha=0.8)
    if advice >= 0.5:
        sheet.text(right + 6, y, percent(weight), 13, align="left")
    else:
        sheet.text(left - 6, y, percent(weight), 13, align="right")


def _draw_outcome(sheet: Sheet, box: Box, match: Match) -> None:
    _, ideas, _, scales = _columns(box.trim(top=6))
    vote, guess, y = match.votes[-1], match.guesses[-1], ideas.centre.y
    sheet.line([box.x, box.right], [box.y + 2] * 2, "faint", 1)
    sheet.text(box.x, y, "The heavier side is its next guess", 15, "green", bold=True, align="left")
    for bit, side in enumerate(scales.columns(1, 1)):
        x = side.centre.x
        draw_tiles(sheet, [Box(x - 38, side.y, 28, side.height)], [bit], "green", [bit == guess])
        sheet.text(x, y, percent(vote if bit else 1 - vote), 15, bold=bit == guess, align="left")


def vote_formula(match: Match, names: tuple[str, ...]) -> Formula:
    rounds, successes = len(match.keys), match.successes[-1]
    latex = r"\text{weight} = f^{\;\text{hits behind the best}}"
    if not rounds:
        return Formula(
            latex, ["Nobody has a record yet,", "so the vote is even, and it guesses 1."]
        )
    factor, weights = math.exp(-match.etas[-1]), match.weights[-1]
    behind, raw = successes.max() - successes, weights / (weights.max() or 1)
    lines = [f"f = {number(factor)}, and all the weights add up to {number(raw.sum())}"]
    lines += [
        f"{names[at]}: {number(factor)}^{{{number(behind[at])}}} = {number(raw[at])}, "
        f"which is **{percent(weights[at])}** of that"
        for at in np.argsort(behind, kind="stable")[:2]
    ]
    return Formula(latex, lines)
