"""Run meta-induction over a file of forecasts."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from . import add_table_options

if TYPE_CHECKING:
    from ..toolkit.games import Forecasts, Run


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a table as CSV, TSV or xlsx")
    add("--outcome", required=True, metavar="COLUMN", help="the column of what happened")
    add("--loss", choices=("absolute", "squared"), default="absolute")
    add("--range", nargs=2, type=float, metavar=("LOW", "HIGH"), help="rescale this to 0 to 1")
    add("--meta", nargs="+", default=["ITB", "LRW", "ERW"], metavar="NAME", help="meta-methods")
    add("--min-participation", type=share, default=0, metavar="SHARE", help="as 0.75 or 75%%")
    add("--order-by", metavar="COLUMN", help="sort the rounds by these dates or numbers")
    add_table_options(parser, "the forecasters")

    add = parser.add_argument_group("one forecast a row (found if not named)").add_argument
    add("--forecaster", metavar="COLUMN", help="who made it")
    add("--forecast", metavar="COLUMN", help="what it said")
    add("--round-by", nargs="+", metavar="COLUMN", help="which round it was for")

    add = parser.add_argument_group("results").add_argument
    add("--json", action="store_true", help="print JSON")
    add("--csv", type=Path, metavar="OUT", help="save the numbers of every round")
    add("--plot", type=Path, metavar="OUT", help="save success rates as PNG, SVG or PDF")


def share(text: str) -> float:
    return float(text[:-1]) / 100 if text.endswith("%") else float(text)


def run(arguments: argparse.Namespace) -> None:
    from ..toolkit import games

    for out in (arguments.csv, arguments.plot):
        if out and out.exists() and out.samefile(arguments.file):
            raise ValueError(
                f"{out} is the file of forecasts. Save the results under another name."
            )
    forecasts = games.read_forecasts(
        arguments.file,
        arguments.outcome,
        columns=arguments.columns,
        ignore=arguments.ignore,
        forecaster=arguments.forecaster,
        forecast=arguments.forecast,
        round_by=arguments.round_by,
        order_by=arguments.order_by,
        value_range=arguments.range,
        min_participation=arguments.min_participation,
        sheet=arguments.sheet,
        encoding=arguments.encoding,
    )
    played = forecasts.play(arguments.meta, arguments.loss)
    if arguments.csv:
        arguments.csv.write_text(played.to_csv(), encoding="utf-8")
    if arguments.plot:
        games.leaders(played).plot().savefig(arguments.plot)
    print((_as_json if arguments.json else _as_text)(forecasts, played))


def _as_json(forecasts: "Forecasts", played: "Run") -> str:
    counts, rates, regrets = _finals(forecasts, played)
    result = {
        "rounds": played.rounds,
        "loss": played.game.loss,
        "success_rate": rates,
        "regret": regrets,
        "rounds_played": counts,
        "notes": _notes(forecasts, played),
    }
    return json.dumps(result, indent=2)


def _as_text(forecasts: "Forecasts", played: "Run") -> str:
    counts, rates, regrets = _finals(forecasts, played)
    width = max(map(len, ["Meta-method", *rates]))
    lines = [f"{played.rounds:,} rounds under {played.game.loss} loss.", ""]
    lines.append(f"{'Forecaster':{width}}  Success rate     Rounds")
    for name in sorted(forecasts.names, key=lambda name: (-rates[name], name)):
        lines.append(f"{name:{width}}  {rates[name]:12.4f}  {counts[name]:9,}")
    lines += ["", f"{'Meta-method':{width}}  Success rate     Regret"]
    lines += [f"{name:{width}}  {rates[name]:12.4f}  {regrets[name]:z9,.2f}" for name in regrets]
    return "\n".join([*lines, "", *_notes(forecasts, played)]).rstrip()


def _notes(forecasts: "Forecasts", played: "Run") -> list[str]:
    ties = "Where forecasters are tied, as all are in round 1, ITB follows the one listed first."
    return [*forecasts.notes, ties] if "ITB" in played.game.players else [*forecasts.notes]


def _finals(
    forecasts: "Forecasts", played: "Run"
) -> tuple[dict[str, int], dict[str, float], dict[str, float]]:
    """Each player's rounds and success rate, and each meta-method's regret."""
    metas = [meta.name for meta in played.game.meta]
    counts = forecasts.rounds_played | dict.fromkeys(metas, played.rounds)
    rates = {name: float(played.success[name][-1]) / count for name, count in counts.items()}
    return counts, rates, {name: float(played.regret[name][-1]) for name in metas}
