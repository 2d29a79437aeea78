from inspect import signature

import numpy as np
import pytest

from inductionlab import carnap

GOOD = {
    "lam": 2, "rival": 3, "counts": (3, 1), "world": (4, 2), "universe": 10, "test_size": 4,
    "measure": "carnap", "continuation": [0], "steps": 5, "number": 1, "name": "mine",
    "size": 4, "big_lambda": 3,
}  # fmt: skip
LAMBDAS = [
    (-1, "at least 0"),
    (np.nan, "nan"),
    ("2", "must be a number"),
    (None, "must be a number"),
    (10**400, "too large"),
    ([1, np.nan], "nan"),
    ([[1], [1, 2]], "equal length|must be a number"),
    (np.broadcast_to(1.0, 10**10), "limit|must be a number"),
]
TALLIES = [
    ((), "two or more kinds"),
    ((4,), "two or more kinds"),
    ((3, -1), "from 0 up"),
    ((3, np.nan), "from 0 up"),
    ((10**40, 1), "at most"),
    ([[3, 1]], "flat sequence"),
    ("31", "flat sequence"),
]
BAD = {
    "lam": LAMBDAS,
    "rival": LAMBDAS,
    "big_lambda": LAMBDAS,
    "counts": [*TALLIES, ((3, 0.5), "whole")],
    "world": [*TALLIES, ((0, 0), "empty")],
    "universe": [(3, "cannot hold a sample of 4"), (10.5, "whole"), (10**400, "universe")],
    "test_size": [(0, "test_size"), (1.5, "whole"), (10**400, "test_size")],
    "measure": [("Carnap's", "one of 'carnap', 'exact'"), ([], "one of")],
    "continuation": [("01", "flat sequence"), ([2], "kinds from 0 to 1"), ([np.nan], "kinds")],
    "steps": [(-1, "steps"), (10**9, "100,000")],
    "number": [(3, "from 1 to 2"), ("1", "whole")],
    "name": [(3, "text")],
    "size": [(-1, "size"), (1, "cannot be mixed")],
}
CALLS = [
    *(getattr(carnap, name) for name in carnap.__all__ if name.islower()),
    carnap.Method,
    carnap.Sample.of,
    carnap.Sample.with_lambda,
]


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.__name__)
def test_each_bad_argument_is_refused_with_the_cause(call):
    good = {name: GOOD[name] for name in signature(call).parameters}
    assert "object at" not in repr(call(**good))
    for name in good:
        for value, cause in BAD[name]:
            with pytest.raises((ValueError, TypeError), match=cause):
                call(**good | {name: value})


@pytest.mark.parametrize(("measure", "test_size"), [("exact", 11), ("conditioned", 3)])
def test_a_test_sample_must_fit_its_measure(measure, test_size):
    with pytest.raises(ValueError, match="test_size"):
        carnap.recommend(2, (3, 1), 10, measure, test_size)
    with pytest.raises(ValueError, match="test_size"):
        carnap.estimated_error(2, 3, (3, 1), 10, test_size, measure)
