"""A census as a table or a plot."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ... import checks, plotting
from ...palette import looks
from ..possible import listing
from .lattice import Ints
from .table import Row, Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from .results import Census

VIEWS = ("success", "frequency", "entropy")
_MOST_DRAWN = 12


def bins(rounds: int, centre: int | None = None, step: int = 1, unit: int = 1) -> dict[str, int]:
    """Each bin's label, with successes divided by `unit`, and its first cell."""
    if centre is not None:
        checks.whole_number(centre, "centre", 0, rounds)
    firsts = {}
    for low in range(0, rounds, step):
        ends = f"{low / unit:g}, {(low + step) / unit:g}"
        if centre is None or low < centre:
            firsts[f"[{ends}{']' if centre is None and low + step == rounds else ')'}"] = 2 * low
        else:
            firsts[f"({ends}]"] = 2 * low + 1
    if centre is not None:
        firsts[f"{centre / unit:g}"] = 2 * centre
    return dict(sorted(firsts.items(), key=lambda item: item[1]))


def percentages(census: "Census", firsts: dict[str, int]) -> dict[str, NDArray[Any]]:
    return {
        name: np.add.reduceat(cells, list(firsts.values())) / census.sequences * 100
        for name, cells in census.cells.items()
    }


def frequencies(counts: Ints) -> tuple[str, ...]:
    """With two values, the share of the higher; with more, how often each comes."""
    if counts.shape[1] == 2:
        return tuple(f"{high / (low + high):.6g}" for low, high in counts.tolist())
    return tuple(" ".join(map(str, vector)) for vector in counts.tolist())


def deciles(tenths: Ints) -> tuple[str, ...]:
    return tuple(f"[{10 * k}, {10 * k + 10}{']' if k == 9 else ')'}" for k in tenths.tolist())


def summary(census: "Census") -> Table:
    columns = _overall(census)
    rows: list[Row] = [
        (name, *(each[name] for each in columns.values())) for name in census.players
    ]
    return Table(f"Census of {scope(census)}", ("player", *columns), tuple(rows))


def distribution(census: "Census", centre: int | None) -> Table:
    firsts = bins(census.rounds, centre)
    shares = [column.tolist() for column in percentages(census, firsts).values()]
    return Table(
        f"Percentage of sequences by absolute success, over {scope(census)}",
        ("success", *census.players),
        tuple(zip(firsts, *shares, strict=True)),
        tuple((label, *each.values()) for label, each in _overall(census).items()),
        _share_error(census),
    )


def grouped(census: "Census", by: str) -> Table:
    groups, footer = census.groups(by), list[Row]()
    means = [column.tolist() for column in groups.mean.values()]
    for prior in ("state", by, "weak-regularity"):
        footer.append((f"{prior} prior", None, *census.mean(prior).values()))
        if not census.exhaustive:
            footer.append((f"{prior} s.e.", None, *census.standard_error(prior).values()))
    return Table(
        f"Mean absolute success by {by}, over {scope(census)}",
        (_heading(census, by), "sequences", *census.players),
        tuple(zip(groups.labels, groups.sequences.tolist(), *means, strict=True)),
        tuple(footer),
    )


def plot(census: "Census", axes: "Axes | None", by: str) -> "Figure":
    figure, axes = plotting.prepare(axes)
    styles = looks(census.players[-_MOST_DRAWN:])
    if by == "success":
        lines = percentages(census, bins(census.rounds))
        at = np.arange(census.rounds) + 0.5
        used = at[np.max(list(lines.values()), axis=0) > 1e-3]
        axes.set(xlabel="absolute success, in bins of 1", ylabel="% of sequences")
        axes.set_xlim(max(used[0] - 1.5, 0), min(used[-1] + 1.5, census.rounds))
    else:
        groups = census.groups(by)
        lines, at = groups.mean, np.arange(float(len(groups.labels)))
        every = -(-len(at) // 11)
        axes.set_xticks(at[::every], groups.labels[::every], fontsize=8)
        axes.set(xlabel=_heading(census, by), ylabel="mean absolute success")
    drawn = [
        axes.plot(at, lines[name], marker="." * (len(at) < 50), **plotting.line_style(look))[0]
        for name, look in styles.items()
    ]
    # Distributions all end at 0, so their lines cannot be named at their ends.
    legend = axes.legend(drawn, styles, frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
    for text in legend.get_texts():
        text.set_parse_math(False)
    axes.set_title(f"Over {scope(census)}", loc="left", fontsize=9)
    return figure


def scope(census: "Census") -> str:
    game, played = census.game, f"{census.sequences:,}"
    which = f"all {played} sequences" if census.exhaustive else f"{played} random sequences"
    values = f"{{{listing(game.values)}}}" if game.values else "[0, 1]"
    events = f"{census.rounds:,} event{'s' * (census.rounds != 1)}"
    return f"{which} of {events} from {values}, under {game.loss} loss"


def _overall(census: "Census") -> dict[str, dict[str, float]]:
    if census.exhaustive:
        return {"mean": census.mean(), "mean regret": census.regret()}
    return {
        "mean": census.mean(),
        "s.e. of mean": census.standard_error(),
        "mean regret": census.regret(),
        "s.e. of regret": census.standard_error(of="regret"),
    }


def _share_error(census: "Census") -> tuple[str, ...]:
    if census.exhaustive:
        return ()
    most = 50 / census.sequences**0.5
    return (f"s.e. is the standard error. That of a percentage is at most {most:.2g}.",)


def _heading(census: "Census", by: str) -> str:
    values = census.game.values or ()
    if by == "entropy":
        return "% of greatest entropy"
    return f"frequency of {values[1]:g}" if len(values) == 2 else f"counts of {listing(values)}"
