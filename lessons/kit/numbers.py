"""Numbers as they are written on screen."""

import math


def fixed(value: float, places: int = 2, signed: bool = False) -> str:
    """Exactly so many decimals, for columns and for numbers that change as one watches."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    plus = "+" if signed and round(value, places) else ""
    return f"{value:{plus}z,.{places}f}".replace("-", "−")


def number(value: float, places: int = 3, signed: bool = False) -> str:
    """At most so many decimals."""
    text = fixed(value, places, signed)
    return text.rstrip("0").rstrip(".") if "." in text else text


def percent(share: float, places: int = 0) -> str:
    return f"{number(100 * share, places)}%"


def plural(count: int, one: str, many: str = "") -> str:
    """Such as "1 round" or "1,000 rounds"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
