"""A run as text, a table or a plot."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import checks, plotting
from ..palette import DOTTED, Look, looks
from ..tables import as_text
from .census.table import Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from .run import Run

_QUANTITIES = {"success_rate": "success rate", "success": "absolute success", "regret": "regret"}
_MOST_LISTED = 20
_MOST_DRAWN = 10


def summary(run: "Run", standing: Callable[[str], tuple[float, ...]]) -> Table:
    """How each player stands after the last round."""
    names = [*run.best(_MOST_LISTED), *(meta.name for meta in run.game.meta)] if run.rounds else []
    rows = [(name, *(None if np.isnan(x) else float(x) for x in standing(name))) for name in names]
    header = "player", "success", "rate", "regret", "bound"
    return Table(_title(run, _MOST_LISTED), header, tuple(rows))


def frame(run: "Run", library: str) -> Any:
    module = import_module(checks.one_of(library, "library", ("polars", "pandas")))
    return module.DataFrame(_columns(run))


def csv(run: "Run") -> str:
    import polars as pl

    columns = {as_text(name): column for name, column in _columns(run).items()}
    return pl.DataFrame(columns, nan_to_null=True).write_csv()


def plot(run: "Run", axes: "Axes | None", show: str, log_time: bool) -> "Figure":
    series = getattr(run, checks.one_of(show, "show", _QUANTITIES))
    if not run.rounds:
        raise ValueError("There is nothing to plot until a round has been played.")
    metas = [meta.name for meta in run.game.meta]
    names = metas if show == "regret" and metas else [*run.best(_MOST_DRAWN), *metas]
    lines = {name: (series[name], look) for name, look in looks(names).items()}
    if show == "regret":
        for name, bound in run.bound.items():
            lines[f"bound of {name}"] = (bound, Look(lines[name][1].colour, DOTTED))
    figure, axes = plotting.prepare(axes)
    for name, (values, look) in lines.items():
        at = worth_drawing(values, log_time)
        width = 2.0 if name in metas else 1.2
        axes.plot(at + 1, values[at], linewidth=width, label=name, **plotting.line_style(look))
    axes.set(xscale="log" if log_time else "linear", xlim=(1, max(run.rounds, 2)))
    axes.set(xlabel="round", ylabel=_QUANTITIES[show])
    axes.set_title(_title(run, _MOST_DRAWN), loc="left", fontsize=10)
    axes.set_ylim((-0.02, 1.02) if show == "success_rate" else axes.get_ylim())
    ends = {name: (float(values[-1]), look) for name, (values, look) in lines.items()}
    plotting.label_ends(axes, {name: end for name, end in ends.items() if not np.isnan(end[0])})
    return figure


def worth_drawing(values: NDArray[np.float64], log_time: bool) -> NDArray[np.intp]:
    at = plotting.thin(values, 1500)
    if not log_time:
        return at
    return np.union1d(at, np.geomspace(1, len(values), 3000).astype(np.intp) - 1)


def _columns(run: "Run") -> dict[str, NDArray[Any]]:
    columns: dict[str, NDArray[Any]] = {"round": np.arange(1, run.rounds + 1), "event": run.events}
    for label, series in (
        ("prediction", run.predictions),
        ("success", run.success),
        ("regret", run.regret),
    ):
        columns |= {f"{name} {label}": values for name, values in series.items()}
    return columns


def _title(run: "Run", shown: int) -> str:
    methods = len(run.game.methods)
    title = f"Run of {run.rounds:,} round{'s' * (run.rounds != 1)} under {run.game.loss} loss"
    return f"{title} (the best {shown} of {methods:,} methods)" if methods > shown else title
