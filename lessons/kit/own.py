"""A student's own methods. A state holds only their names; loading is always asked for."""

import inspect
import runpy
import sys
import traceback
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from .work import Cancelled, report

PREFIX = "my "  # keeps a student's names apart from the built-in ones
Function = Callable[[Sequence[float]], float]


class NotLoadedError(ValueError):
    """A set-up names a method whose file has not been loaded."""


class _Loaded(NamedTuple):
    function: Function
    file: Path


_methods: dict[str, _Loaded] = {}
_files: set[Path] = set()


def load(path: Path) -> list[str]:
    """Run a Python file, and offer each of its public functions of one argument as a method."""
    file = watch(path)
    try:
        defined = _cancellable(runpy.run_path, file)(str(file))
    except Exception as error:
        raise ValueError(explain(error)) from None
    found = {
        PREFIX + name: value
        for name, value in defined.items()
        if inspect.isfunction(value) and _is_method(name, value, file)
    }
    if not found:
        raise ValueError(f"{file.name} defines no function of one argument, the events so far")
    for name, function in found.items():
        method = _cancellable(function, file)
        method.__name__ = name
        _methods[name] = _Loaded(method, file)
    return list(found)


def _is_method(name: str, function: Callable[..., Any], file: Path) -> bool:
    code = function.__code__
    needed = code.co_argcount - len(function.__defaults__ or ())
    return not name.startswith("_") and code.co_filename == str(file) and needed == 1


def _cancellable(function: Callable[..., Any], file: Path) -> Callable[..., Any]:
    """Look for Cancel at each line of the student's file, so that an endless loop can end."""
    source = str(file)

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        report()
        return trace if frame.f_code.co_filename == source else None

    @wraps(function)
    def traced(argument: Any) -> Any:
        before = sys.gettrace()
        sys.settrace(trace)
        try:
            return function(argument)
        except SystemExit as error:
            raise ValueError("it called exit()") from error
        finally:
            sys.settrace(before)

    return traced


def names() -> tuple[str, ...]:
    """For a sandbox to add to its options."""
    return tuple(_methods)


def resolve(name: str) -> Function | str:
    """The student's function of this name; any other name comes back as it is.

    Pass the result to cached functions, and reloading a file will refresh them.
    """
    if not name.startswith(PREFIX):
        return name
    if name not in _methods:
        raise NotLoadedError(
            f"This set-up uses the method “{name.removeprefix(PREFIX)}”. "
            "Load the file that defines it with File › Load my methods."
        )
    return _methods[name].function


def preamble(used: Sequence[str]) -> str:
    """Lines that give a script the student's methods among `used`; see `spelt`."""
    own = [name for name in used if name in _methods]
    lines = [
        f"{spelt(name)} = runpy.run_path({str(_methods[name].file)!r})[{spelt(name)!r}]\n"
        for name in own
    ]
    return "".join(["import runpy\n\n", *lines, "\n"]) if own else ""


def spelt(name: str) -> str:
    """A method as a script writes it: a quoted short name, or the student's function."""
    return name.removeprefix(PREFIX) if name in _methods else repr(name)


def watch(path: Path) -> Path:
    """Count a file or folder as the user's own code, whose errors are shown with their line."""
    _files.add(path.resolve())
    return path.resolve()


def explain(error: BaseException) -> str:
    """An error as a sentence, with the line of the user's own code that it came from."""
    if isinstance(error, Cancelled):
        return "Cancelled."
    plain = isinstance(error, ValueError | OSError)
    text = str(error) if plain else f"{type(error).__name__}: {error}"
    places = []
    cause: BaseException | None = error
    while cause is not None:
        places += [(at.filename, at.lineno) for at in traceback.extract_tb(cause.__traceback__)]
        cause = cause.__cause__
    for name, line in reversed(places):
        if any(Path(name).is_relative_to(file) for file in _files):
            return f"{Path(name).name}, line {line}: {text}"
    is_word = text.partition(" ")[0].isalpha() and text[0].isascii()  # not a file's name, nor λ
    return text[0].upper() + text[1:] if is_word else text
