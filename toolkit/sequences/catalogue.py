"""The methods and sources that the examples name."""

from dataclasses import replace
from typing import cast

from .. import carnap
from ..methods import Constant, as_method
from ..methods.classic import Majority
from .schedules import Optimist, PiSource
from .sources import Bernoulli, Markov

ALWAYS_0 = Constant(0)
ALWAYS_1 = Constant(1)
REPEAT_LAST = Markov([0, 1], opening=1, name="repeat-last")
MAJORITY = replace(cast(Majority, as_method("OI")), name="majority")

FAIR_COIN = Bernoulli(0.5, "fair coin")
LAPLACE = carnap.Method(2, "Laplace")
PI_SOURCE = PiSource()
OPTIMIST = Optimist()
