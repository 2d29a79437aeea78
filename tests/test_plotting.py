from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from inductionlab.toolkit.palette import looks
from inductionlab.toolkit.plotting import spread, thin


@given(st.lists(st.floats(-1, 2), max_size=12))
def test_spread_labels_keep_apart_in_order_and_in_range(wanted):
    places = spread(wanted, 0.05, 0, 1)
    in_order = [places[i] for i in np.argsort(wanted, kind="stable")]
    assert all(b - a > 0.05 - 1e-9 for a, b in pairwise(in_order))
    assert all(-1e-9 <= place <= 1 + 1e-9 for place in places)


def test_labels_with_room_stay_put():
    assert np.allclose(spread([0.9, 0.1, 0.5], 0.05, 0, 1), [0.9, 0.1, 0.5])


@given(st.integers(1, 5000), st.integers(0, 99))
def test_thinning_keeps_the_ends_and_the_extremes(length, seed):
    values = np.random.default_rng(seed).normal(size=length)
    kept = thin(values, 50)
    assert {0, length - 1, values.argmin(), values.argmax()} <= set(kept)
    assert len(kept) <= 150


def test_players_in_one_picture_differ_and_known_ones_keep_their_look():
    crowd = looks(["mine", "always 1", "ERW", "yours", "M-I"])
    assert len(set(crowd.values())) == 5
    assert crowd["ERW"] == looks(["ERW"])["ERW"]
