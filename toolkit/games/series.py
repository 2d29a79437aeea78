"""Arrays by player that are worked out when first read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..wording import listing

Number = TypeVar("Number", bound=np.generic)


class ByPlayer(Mapping[str, NDArray[Number]], Generic[Number]):
    """A read-only array for each player, with an entry or a row for each round."""

    def __init__(
        self,
        names: Sequence[str],
        compute: Callable[[str], NDArray[Number]],
        known: dict[str, NDArray[Number]],
    ) -> None:
        self._names, self._compute, self._known = names, compute, known

    def __getitem__(self, name: str) -> NDArray[Number]:
        if name not in self._known:
            if name not in self._names:
                raise KeyError(f"{name!r} is not among {listing(self._names, 20) or 'any players'}")
            self._known[name] = read_only(self._compute(name))
        return self._known[name]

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
