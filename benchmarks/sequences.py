"""Belot's constructions. Time that is linear keeps the same cost a bit at every length."""

from collections.abc import Iterator
from functools import partial

from inductionlab import games, sequences
from inductionlab.sequences import LAPLACE, MAJORITY, Bernoulli, ContextCounter, Delta, Mixture

from ._timing import Row, best_of, script

MILLION = 10**6


def contrary(history):
    return 1 - history[-2] if len(history) > 1 else 1


def methods():
    constants = games.Game([sequences.ALWAYS_0, sequences.ALWAYS_1], ["ERW"])
    return {
        "majority": MAJORITY,
        "repeat-last": sequences.REPEAT_LAST,
        "Laplace": LAPLACE,
        "twin of M-I": sequences.twin("M-I"),
        "order-8 counter": ContextCounter(8),
        "switching": sequences.switching(MAJORITY, ["(01)", "(110)", "1(0)"]),
        "simplicity mixture": sequences.simplicity_mixture(),
        "mixture of three": Mixture.around(LAPLACE, [Bernoulli(0.3), Delta("(1)")]),
        "mixture of six counters": Mixture([ContextCounter(order) for order in range(6)]),
        "ERW over M-I, M-AI and Av": games.Game(["M-I", "M-AI", "Av"]).as_method("ERW"),
        "ERW over two constants": constants.as_method("ERW"),
        "a plain function": contrary,
    }


def measure() -> Iterator[Row]:
    stream = sequences.sample(sequences.Markov([0.2, 0.6, 0.5, 0.9]), MILLION, seed=5)
    for name, method in methods().items():
        # Tracing memory slows a Python loop many times over, so these rows leave it out.
        seconds = best_of(partial(sequences.diagonal, method, MILLION), 1)
        yield Row(f"diagonal of {name}, 10^6 bits", "script", seconds)
        seconds = best_of(partial(sequences.sample, method, MILLION), 1)
        yield Row(f"draw from {name}, 10^6 bits", "script", seconds)
        seconds = best_of(partial(sequences.log_loss, method, stream), 1)
        yield Row(f"log loss of {name}, 10^6 bits", "script", seconds)
    for power in (3, 5, 7):
        seconds = best_of(partial(sequences.diagonal, "M-I", 10**power), 1)
        note = f"{seconds / 10**power * 1e9:.0f} ns a bit"
        yield Row(f"diagonal of M-I, 10^{power} bits", "script", seconds, note=note)
    yield script("errors of M-I, 10^6 bits", partial(sequences.errors, "M-I", stream))
    yield script(
        "plain and weak diagnostics, 10^6 bits",
        lambda: repr(sequences.compare(ContextCounter(2), LAPLACE, stream)),
    )
    for source, horizon in (
        (sequences.PI_SOURCE, 8),
        (sequences.PI_SOURCE, 16),
        (Bernoulli(0.3), MILLION),
    ):
        work = partial(sequences.total_variation, LAPLACE, source, horizon)
        yield script(f"TV of Laplace from {source.name}, horizon {horizon:,}", work, repeats=1)
