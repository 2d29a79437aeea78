"""Real and imagined balls combine into a chance for the next one."""

import math
from dataclasses import dataclass, replace

from ...toolkit import carnap
from ...toolkit.plotting import spread
from ..kit import DASHED, DOTTED, Axis, Box, Chart, Formula, Look, Sheet, number, percent
from . import dial
from .evidence import KINDS, Evidence
from .jar import draw_urn

CHANCE = Axis(0, 1.2, "", (0, 0.25, 0.5, 0.75, 1), show=percent)
_LABEL_AT = 15  # about where a label ends, among the λs
_DASHES = ((), DASHED, DOTTED, (*DASHED, *DOTTED))


def chance_formula(lam: float, counts: tuple[int, ...]) -> Formula:
    k, size, shown = len(counts), sum(counts), number(lam)
    if lam == math.inf or not size:
        reason = "The imagined balls swamp the real ones" if size else "Nothing is seen yet"
        lines = [f"{reason},", f"so each colour gets 1/{k} = **{number(1 / k)}**"]
    else:
        lines = [
            f"{kind}: ({count} + {shown}/{k}) / ({size} + {shown}) = **{number(chance)}**"
            for kind, count, chance in zip(KINDS, counts, carnap.predict(lam, counts), strict=False)
        ]
    return Formula(r"p_i = \frac{s_i + \lambda/k}{s + \lambda}", lines)


@dataclass(frozen=True)
class Urn(Evidence):
    """Method λ's chances for the next ball, beside those of all other methods."""

    @property
    def chances(self) -> list[float]:
        return list(carnap.predict(self.lam, self.counts).tolist())

    def draw(self, sheet: Sheet) -> None:
        top, bottom = sheet.box.split_bottom(86, gap=14)
        self.draw_top(sheet, top)
        sheet.caption = f"You have seen {self.seen}."
        if not sheet.revealed:
            return sheet.cover(bottom)
        self._draw_bar(sheet, sheet.heading(bottom, "The chances for the next ball"))
        kinds = KINDS[: self.kinds]
        listed = (f"{kind} {percent(p, 1)}" for kind, p in zip(kinds, self.chances, strict=True))
        sheet.caption += f" Next: {', '.join(listed)}."
        return sheet.record("Chance of the next ball", kinds, self.chances)

    def draw_top(self, sheet: Sheet, box: Box) -> None:
        left, right = box.columns(1, 1.1, gap=22)
        draw_urn(sheet, left, self)
        if sheet.revealed:
            self.draw_chart(sheet, right)
        else:
            sheet.cover(right)

    def draw_chart(self, sheet: Sheet, box: Box) -> None:
        x = dial.along("λ, the number of imagined balls")
        chart = Chart(sheet, box, x, CHANCE, "Every method's chances")
        curves = carnap.predict(dial.LAMBDAS, self.counts).T
        for colour, curve, dashes in zip(KINDS, curves, _DASHES, strict=False):
            chart.line(dial.LAMBDAS, curve, Look(colour, dashes), name=colour)
        dial.handle(chart, self.lam)
        above = (chart.ys(curves[:, _LABEL_AT].clip(curves[:, 0])) - 13).tolist()
        starts = spread(above, 15, chart.box.y + 26, chart.box.bottom - 12)
        for colour, chance, y in zip(KINDS, self.chances, starts, strict=False):
            dial.knob(chart, self.lam, chance, colour)
            sheet.text(chart.box.x + 10, y, colour, 13, colour, bold=True, align="left")
        dial.draggable(chart)

    def _draw_bar(self, sheet: Sheet, box: Box) -> None:
        bar = box.split_top(36)[0]
        real = [count / ((self.size + self.lam) or 1) for count in self.counts]
        parts = bar.columns(*self.chances)
        for colour, part, chance, share in zip(KINDS, parts, self.chances, real, strict=False):
            if part.width > 2:
                sheet.rect(part.trim(right=2), colour, alpha=0.22)
                sheet.rect(part._replace(width=min(share * bar.width, part.width - 2)), colour)
                sheet.rect(part.trim(right=2), stroke=colour)
            if part.width > 46:
                text = f"{colour} " * (part.width > 112) + percent(chance, 1)
                sheet.text(part.centre.x, bar.bottom + 14, text, 15, colour, bold=True)

    def formula(self) -> Formula:
        return chance_formula(self.lam, self.counts)

    def facts(self) -> dict[str, str]:
        return {
            "seen": self.seen,
            "lam": number(self.lam),
            "orange": percent(self.chances[1], 1),
            "blue_of_two": percent(self._blue_among(2), 1),
            "blue_of_three": percent(self._blue_among(3), 1),
        }

    def _blue_among(self, kinds: int) -> float:
        return replace(self, kinds=kinds).chances[0]

    def effect_of_a_third_colour(self) -> int:
        """Whether blue's chance falls (0), stays (1) or rises (2)."""
        before, after = self._blue_among(2), self._blue_among(3)
        return 1 if math.isclose(before, after) else 2 * (after > before)

    def script(self) -> str:
        return (
            "from inductionlab import carnap\n\n"
            f"print(carnap.predict({dial.in_python(self.lam)}, {self.counts}))\n"
        )


@dataclass(frozen=True)
class StraightRule(Urn):
    """The urn before anything is imagined."""

    def draw_top(self, sheet: Sheet, box: Box) -> None:
        draw_urn(sheet, box.centred(440, box.height), self)

    def formula(self) -> Formula:
        lines = [
            f"{kind}: {count} / {self.size} = **{number(chance)}**"
            for kind, count, chance in zip(KINDS, self.counts, self.chances, strict=False)
        ]
        latex = r"\text{chance} = \frac{\text{seen of that colour}}{\text{seen in all}}"
        return Formula(latex, lines if self.size else super().formula().lines)

    def odds_on_orange(self) -> int:
        """Whether orange gets no chance (0), less than half (1), or half or more (2)."""
        return (self.chances[1] > 0) + (self.chances[1] >= 0.5)
