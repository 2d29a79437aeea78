"""Arrays with a row a round, which are worked out when first read and later only extended."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..wording import listing

Number = TypeVar("Number", bound=np.generic)
_Kept = TypeVar("_Kept")


@dataclass
class Page:
    """One array: how many of its rounds are done, and what is needed to go on from there."""

    done: int = 0
    rows: NDArray[Any] | None = None
    _kept: list[Any] = field(default_factory=list)

    def kept(self, make: Callable[[], _Kept]) -> _Kept:
        if not self._kept:
            self._kept.append(make())
        kept: _Kept = self._kept[0]
        return kept

    def extend(self, fresh: NDArray[Any]) -> None:
        end = self.done + len(fresh)
        if self.rows is None:
            self.rows = fresh
        else:
            if end > len(self.rows):
                self.rows = np.resize(self.rows[: self.done], (2 * end, *fresh.shape[1:]))
            self.rows[self.done : end] = fresh
        self.done = end


class Ledger:
    """The arrays of one game, which all its runs so far share. It holds no run, so none lingers."""

    def __init__(self) -> None:
        self._pages: dict[Hashable, Page] = {}

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Ledger, ()

    def read(
        self, key: Hashable, rounds: int, work: Callable[[Page], NDArray[Number]]
    ) -> NDArray[Number]:
        """`work` gives the rows from the page's `done` up to `rounds`."""
        # A page is out of the ledger while it changes, so neither Ctrl-C nor a thread can tear it.
        page = self._pages.pop(key, None) or Page()
        if page.rows is None or page.done < rounds:
            page.extend(work(page))
        rows: Any = page.rows
        self._pages[key] = page
        return read_only(rows[:rounds])


class ByPlayer(Mapping[str, NDArray[Number]], Generic[Number]):
    """A read-only array for each player, with an entry or a row for each round."""

    def __init__(self, names: Sequence[str], read: Callable[[str], NDArray[Number]]) -> None:
        self._names, self._read = names, read

    def __getitem__(self, name: str) -> NDArray[Number]:
        if name not in self._names:
            raise KeyError(f"{name!r} is not among {listing(self._names, 20) or 'any players'}")
        return self._read(name)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return repr(dict(self))


def read_only(array: NDArray[Number]) -> NDArray[Number]:
    view = array.view()
    view.flags.writeable = False
    return view
