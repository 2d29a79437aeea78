"""Carnap's continuum of inductive methods, and Lewis's question of which are immodest.

A method is a number λ from 0 to ∞, written `lam`. Wherever one λ gives a number, an array of
them gives a curve.
"""

from .accuracy import best_lambda, estimate_q, estimated_error, mean_square_error
from .continuum import estimate_frequencies, log_probability, predict, probability
from .figures import LewisFigure, Panel, lewis_figure
from .immodesty import Advice, follow_advice, immodest, recommend
from .lewis import coefficients
from .measures import ALL, MEASURES, All
from .method import Method
from .samples import Sample

__all__ = [
    "ALL", "MEASURES", "Advice", "All", "LewisFigure", "Method", "Panel", "Sample", "best_lambda",
    "coefficients", "estimate_frequencies", "estimate_q", "estimated_error", "follow_advice",
    "immodest", "lewis_figure", "log_probability", "mean_square_error", "predict", "probability",
    "recommend",
]  # fmt: skip
