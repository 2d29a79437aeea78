"""Compute one of the tables of Schurz and Thorn."""

import argparse
import sys


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("number", type=int, metavar="N", help="the table's number, from 1 to 11")
    parser.add_argument("--csv", action="store_true", help="write CSV, with the numbers in full")
    parser.add_argument("--seed", type=int, default=0, help="for Table 9, which is a sample")


def run(arguments: argparse.Namespace) -> None:
    from tqdm import tqdm

    from ..toolkit.games import published_table

    layout = "{percentage:3.0f}% |{bar}| {remaining} left"
    with tqdm(total=1, bar_format=layout, delay=0.3, leave=False, disable=None) as bar:
        table = published_table(
            arguments.number, seed=arguments.seed, progress=lambda share: bar.update(share - bar.n)
        )
    sys.stdout.write(table.to_csv() if arguments.csv else f"{table}\n")
