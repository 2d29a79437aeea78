"""From whatever a user may call a method to a `Method`."""

from collections.abc import Callable, Sequence
from reprlib import repr as brief

from .classic import CLASSIC
from .functions import Function
from .protocol import Method

MethodLike = Method | str | Callable[[Sequence[float]], float]
SHORT_NAMES: dict[str, Method] = {method.name: method for method in CLASSIC}


def as_method(method: MethodLike) -> Method:
    """Take a method, a short name such as "M-I", or a function of the events so far."""
    if isinstance(method, Method):
        return method
    if isinstance(method, str):
        if method not in SHORT_NAMES:
            raise ValueError(
                f"A method's short name must be one of {', '.join(map(repr, SHORT_NAMES))}, not "
                f"{brief(method)}. A meta-method goes in meta=, or comes from game.as_method()."
            )
        return SHORT_NAMES[method]
    if isinstance(method, type):
        raise TypeError(f"{method.__name__} is a class: write {method.__name__}(...) to make one.")
    if callable(method):
        return Function(method)
    raise TypeError(
        "A method is a short name such as 'M-I', a method object such as Constant(0), "
        f"or a function of the events so far, not {brief(method)}."
    )
