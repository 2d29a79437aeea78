"""Compression: distances, rankings, and a compressor in a game."""

import lzma
from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

from inductionlab import compression, games

from ._timing import Row, best_of, script


def prose(length: int, seed: int) -> str:
    """Made-up words, used as unevenly as real ones are."""
    random = np.random.default_rng(seed)
    letters = list("etaoinshrdlucmfw")
    words = ["".join(random.choice(letters, random.integers(2, 9))) for _ in range(2000)]
    return " ".join(words[rank % len(words)] for rank in random.zipf(1.2, length // 2))[:length]


def plain_ranking(text: str, length: int) -> list[tuple[int, str]]:
    endings = map("".join, product("01", repeat=length))
    return sorted((len(lzma.compress((text + ending).encode())), ending) for ending in endings)


def distances() -> Iterator[Row]:
    for length in 200, 20_000, 200_000:
        texts = prose(length, 1), prose(length, 2)
        for name in compression.COMPRESSORS:
            yield script(
                f"NCD of two texts of {length:,} bytes, {name}",
                partial(compression.ncd, *texts, name),
            )


def rankings() -> Iterator[Row]:
    text = "0010111" * 10
    for name, length in product(("snappy", "ideal"), (4, 10, 14)):
        work = partial(compression.rank_continuations, text, length, name)
        yield script(f"Rank {2**length:,} continuations, {name}", work)
    row = script(
        "Rank 256 continuations, lzma", partial(compression.rank_continuations, text, 8, "lzma")
    )
    plain = best_of(partial(plain_ranking, text, 8))
    yield row._replace(note=f"{plain / row.seconds:.0f}x as fast as a loop over lzma.compress")


def players() -> Iterator[Row]:
    events = np.random.default_rng(3).random(10_000) < np.resize([0.9, 0.1, 0.1], 10_000)
    for rounds in 100, 1_000, 10_000:
        game = games.Game([compression.Compressor()])
        yield script(
            f"The ideal compressor plays {rounds:,} rounds",
            partial(game.play, events[:rounds]),
            repeats=1,
        )


def measure() -> Iterator[Row]:
    yield from distances()
    yield from rankings()
    yield from players()
