"""The ideal compressor's chances, by counting substrings, in exact fractions."""

from fractions import Fraction


def forecasts(before, byte, orders):
    """Each order's chance of `byte`, leaning on the chance under the order below it."""
    chance, chances = Fraction(1, 256), []
    for order in orders:
        context = before[len(before) - order :]
        followers = [
            before[at] for at in range(order, len(before)) if before[at - order : at] == context
        ]
        if followers:
            kinds = len(set(followers))
            chance = (followers.count(byte) + kinds * chance) / (len(followers) + kinds)
        chances.append(chance)
    return chances


def byte_chances(data, orders):
    weights = [Fraction(1, len(orders))] * len(orders)
    for at, byte in enumerate(data):
        joint = [w * p for w, p in zip(weights, forecasts(data[:at], byte, orders), strict=True)]
        chance, share = sum(joint), Fraction(1, at + 2)
        weights = [(1 - share) * part / chance + share / len(orders) for part in joint]
        yield chance
