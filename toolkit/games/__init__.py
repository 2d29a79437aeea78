"""Prediction games and meta-induction, after Schurz and Thorn."""

from ..methods import ABSENT, Constant, Function, Learner, Method
from .game import LOSSES, Game
from .live import Live
from .meta import (
    ERW,
    ITB,
    LRW,
    SW,
    AdaHedge,
    FixedShare,
    Hedge,
    MetaMethod,
    Polynomial,
    Regression,
    Weighting,
    cRW,
    rRW,
)
from .rigged import Clairvoyant, Deceiver, Oscillator, Rigged, deceivers, oscillators
from .run import Run
from .worlds import Adversary, Coin, Cycle, Markov, Regimes, Uniform, World

__all__ = [
    "ABSENT",
    "ERW",
    "ITB",
    "LOSSES",
    "LRW",
    "SW",
    "AdaHedge",
    "Adversary",
    "Clairvoyant",
    "Coin",
    "Constant",
    "Cycle",
    "Deceiver",
    "FixedShare",
    "Function",
    "Game",
    "Hedge",
    "Learner",
    "Live",
    "Markov",
    "MetaMethod",
    "Method",
    "Oscillator",
    "Polynomial",
    "Regimes",
    "Regression",
    "Rigged",
    "Run",
    "Uniform",
    "Weighting",
    "World",
    "cRW",
    "deceivers",
    "oscillators",
    "rRW",
]
