"""List the lessons."""

import argparse
import json


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print ids, titles and step counts")


def run(arguments: argparse.Namespace) -> None:
    from ..lessons import course

    lessons = course.lessons()
    if arguments.json:
        rows = [
            {"id": each.id, "title": each.prose.title, "steps": len(each.steps)} for each in lessons
        ]
        print(json.dumps(rows))
        return
    for each in lessons:
        print(f"{each.id:18}{each.prose.title:24}{len(each.steps):2} steps  {each.prose.question}")
