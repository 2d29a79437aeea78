"""One module a command. Each imports what is slow to load only when it runs."""

import argparse
from pathlib import Path


def add_loading(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--load", type=Path, action="append", default=[], metavar="PATH",
        help="run your own code first: a lesson's folder, or a Python file of methods",
    )  # fmt: skip


def load_code(arguments: argparse.Namespace) -> None:
    from ..lessons import course
    from ..lessons.kit import own

    for path in arguments.load:
        (course.add if path.is_dir() else own.load)(path)
