"""Induction Lab: visual lessons and a toolkit on induction and no-free-lunch results."""

import sys

from .toolkit import carnap, compression, games, selfguess, sequences, shapes

__all__ = ["carnap", "compression", "games", "selfguess", "sequences", "shapes"]

# As with os.path, this lets a script say "from inductionlab.games import Game".
sys.modules.update({f"{__name__}.{name}": globals()[name] for name in __all__})
