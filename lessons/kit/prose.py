"""A lesson's words: reading its Markdown file, and turning passages into HTML."""

import html
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_HYPHEN_IN_NAME = re.compile(r"(?<=\w)-(?=[A-Z]+\b)(?![^<]*>)")  # as in M-AI, but not in a tag
_MARKUP = {
    r"\*\*(.+?)\*\*": r"<b>\1</b>",
    r"_\{(.+?)\}": r"<sub>\1</sub>",
    r"\^\{(.+?)\}": r"<sup>\1</sup>",
}
_CLOSED_TO_TERMS = re.compile(r"(<a .*?</a>|<code>.*?</code>|<[^>]*>|\{\w+\})", re.DOTALL)
_one_at_a_time = Lock()  # markdown-it fills its tables on first use, with no lock of its own


class StepText(NamedTuple):
    title: str
    body: str
    question: str
    options: tuple[str, ...]
    answer: str


class Prose(NamedTuple):
    title: str
    question: str
    source: str
    steps: dict[str, StepText]
    glossary: dict[str, str]  # the spellings of one term are joined by " / "


def parse(markdown: str) -> Prose:
    """Read the layout that docs/writing-a-lesson.md describes."""
    front, sections = _sections(markdown, "##")
    head = re.fullmatch(r"# (.+?)\n+(.+?)\n\s*Source: (.+)", front, re.DOTALL)
    if not head:
        raise ValueError("prose.md must begin with '# Title', a question, and 'Source: ...'")
    entries = re.findall(
        r"^[-*+] \*\*(.+?)\*\*: (.+(?:\n  .+)*)", sections.pop("Glossary", ""), re.M
    )
    steps = {}
    for heading, text in sections.items():
        named = re.fullmatch(r"(.+) \{#([\w-]+)\}", heading)
        if not named:
            raise ValueError(f"the heading {heading!r} must end in its step's key, as in {{#urn}}")
        body, parts = _sections(text, "###")
        question, *options = re.split(r"^[-*+] ", parts.get("Bet", ""), flags=re.M)
        steps[named[2]] = StepText(
            named[1], body, question, tuple(map(_one_line, options)), parts.get("Answer", "")
        )
    title, question, source = map(_one_line, head.groups())
    return Prose(title, question, source, steps, {t: _one_line(text) for t, text in entries})


def _sections(text: str, marks: str) -> tuple[str, dict[str, str]]:
    front, *rest = (part.strip() for part in re.split(rf"^{marks} (.+)$", text, flags=re.M))
    return front, dict(zip(rest[::2], rest[1::2], strict=True))


def _one_line(text: str) -> str:
    return " ".join(text.split())


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


@lru_cache(maxsize=512)
def to_html(markdown: str, terms: tuple[str, ...] = ()) -> str:
    """Render a passage, with a `term:` link on the first use of each glossary term."""
    with _one_at_a_time:
        rendered = _markdown().render(markdown)
    pieces = _CLOSED_TO_TERMS.split(rendered.replace("\n", " "))
    unused = {_spelling_key(word): term for term in terms for word in term.split(" / ")}
    if not unused:
        return "".join(pieces)
    words = "|".join(map(re.escape, sorted(unused, key=len, reverse=True)))
    linked = set()

    def link(match: re.Match[str]) -> str:
        term = unused.get(_spelling_key(match[1]))
        if term is None or term in linked:
            return match[0]
        linked.add(term)
        return f'<a class="term" href="term:{html.escape(term)}">{match[0]}</a>'

    pattern = re.compile(rf"(?<![\w-])({words})s?(?![\w-])", re.IGNORECASE)
    pieces[::2] = [pattern.sub(link, piece) for piece in pieces[::2]]
    return "".join(pieces)


def entry_html(term: str, meaning: str) -> str:
    """A line of the glossary."""
    return to_html(f"**{term.partition(' / ')[0]}**: {meaning}")


def _spelling_key(word: str) -> str:
    """A word may open a sentence, but "SW" is not "sw", nor "Λ" "λ"."""
    return word.lower() if len(word) > 3 and word[1:].islower() else word


def fill(template: str, facts: Mapping[str, str] | None, as_html: bool = True) -> str:
    """Put in the facts, always as text. None stands for facts still being computed."""

    def fact(match: re.Match[str]) -> str:
        if facts is None:
            return "…"
        if match[1] not in facts:
            raise ValueError(f"the prose uses {match[0]}, which facts() does not give")
        text = str(facts[match[1]])
        return html.escape(text) if as_html else text

    filled = _PLACEHOLDER.sub(fact, template)
    return _HYPHEN_IN_NAME.sub("-\N{WORD JOINER}", filled) if as_html else filled


def worked_html(line: str) -> str:
    text = html.escape(line)
    for pattern, tags in _MARKUP.items():
        text = re.sub(pattern, tags, text)
    return text
