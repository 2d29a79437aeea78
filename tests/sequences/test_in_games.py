"""Extrapolators, forecasters and sources are ordinary players and worlds."""

from dataclasses import replace
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from yardsticks import sequences as truth

from inductionlab import games
from inductionlab import sequences as sq

CONSTANTS = [sq.ALWAYS_0, sq.ALWAYS_1]
EVERY_KIND = [
    sq.REPEAT_LAST,
    sq.MAJORITY,
    sq.LAPLACE,
    sq.FAIR_COIN,
    sq.PI_SOURCE,
    sq.OPTIMIST,
    sq.Delta("1(01)"),
    sq.Markov([0.1, 0.2, 0.7, 0.9]),
    sq.ContextCounter(2),
    sq.twin("M-I"),
    sq.twin("Av"),
    sq.rounded(sq.ContextCounter(1)),
    sq.forecaster_twin(sq.LAPLACE),
    sq.following("M-I", ["(01)"]),
    sq.switching("M-I", ["(01)", "(110)"]),
    sq.slow_admission("M-I", ["(01)"]),
    sq.Mixture.around(sq.LAPLACE, [sq.Delta("(1)")]),
    sq.reweighted(sq.LAPLACE, {"0": 0.2, "10": 0.3, "11": 0.5}),
    sq.bad_source(sq.LAPLACE, 2),
    sq.simplicity_mixture(3),
]


def test_every_kind_plays_in_a_game():
    game, bits = games.Game(EVERY_KIND, values=(0, 1)), sq.sample(sq.FAIR_COIN, 12)
    run, live = game.play(bits), game.start()
    for bit in bits:
        live.step(bit)
    for method in EVERY_KIND:
        alone = [method(bits[:seen]) for seen in range(len(bits))]
        assert run.predictions[method.name].tolist() == alone
        assert live.run.predictions[method.name].tolist() == alone


def test_every_kind_takes_events_between_0_and_1():
    events = games.Uniform(1).events(30)
    run = games.Game(EVERY_KIND).play(events)
    assert all(0 < run.success[method.name][-1] < 30 for method in EVERY_KIND)
    assert (run.predictions["repeat-last"][1:] == events[:-1].round()).all()


def test_a_source_is_a_world():
    source = sq.Mixture.around(sq.LAPLACE, [sq.PI_SOURCE])
    run = games.Game(CONSTANTS).play(games.Drawn(source, seed=3), rounds=50)
    assert (run.events == sq.sample(source, 50, seed=3)).all()
    assert (sq.sample(sq.Bernoulli(0.3), 500, seed=2) == games.Coin(0.3, seed=2).events(500)).all()


def test_a_twin_is_absent_when_its_method_is():
    game = games.Game([sq.twin(sq.Delta("10")), "M-I"])
    assert game.play([1, 1, 1]).predictions["twin of Delta 10"] == pytest.approx(
        [0, 1, np.nan], nan_ok=True
    )


@settings(max_examples=25)
@given(st.lists(truth.methods, max_size=3), st.sampled_from(["ERW", "LRW"]))
def test_a_meta_method_errs_on_all_its_diagonal_and_keeps_its_bound(pool, meta):
    named = [replace(sq.rounded(method), name=f"method {at}") for at, method in enumerate(pool)]
    game = games.Game([*CONSTANTS, *named], [meta], values=(0, 1))
    bits = sq.diagonal(game.as_method(meta), 200)
    run = game.play(bits)
    assert ((run.predictions[meta] >= 0.5) != bits).all()
    assert (run.scores[meta] <= 0.5).all()
    assert (run.regret[meta] <= run.bound[meta] + 1e-9).all()


def test_rounding_erw_forfeits_its_bound():
    game = games.Game(CONSTANTS, ["ERW"], values=(0, 1))
    erw = game.as_method("ERW")
    bits = sq.diagonal(erw, 10_000)
    assert sq.text(bits) == "01" * 5000
    run = games.Game([*CONSTANTS, sq.rounded(erw)], ["ERW"]).play(bits)
    assert run.success["always 0"][-1] - run.success["rounded ERW"][-1] == 5000
    assert 5000 - game.play(bits).success["ERW"][-1] < game.play(bits).bound["ERW"][-1] < 120


def test_every_kind_enters_a_census():
    census = games.Game(EVERY_KIND, ["ERW"], values=(0, 1), loss="squared").enumerate(6)
    strings = [np.array(truth.numbers(word), float) for word in truth.words(6)]
    for method in EVERY_KIND:
        mean = np.mean([(1 - (method.predictions(bits) - bits) ** 2).sum() for bits in strings])
        assert census.mean("state")[method.name] == pytest.approx(mean)


def test_a_census_finds_every_extrapolator_binomial():
    players = [sq.twin(sq.simplicity_mixture(3)), sq.switching("M-I", ["(01)"]), sq.twin("M-I")]
    census = games.Game(players, ["ERW"], values=(0, 1)).enumerate(10)
    for player in players:
        assert census.cells[player.name][::2].tolist() == [comb(10, j) for j in range(11)]
