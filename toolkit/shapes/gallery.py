"""Clouds to try, each generated from a formula and a seed."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .. import checks
from .clouds import LARGEST, MOST_POINTS, Floats, as_cloud
from .geometry import norms, units


def begin(count: int, seed: int) -> tuple[int, "np.random.Generator"]:
    """The checked number of points to make, and the random numbers to make them with."""
    return checks.whole_number(count, "count", 1, MOST_POINTS), checks.generator(seed)


def circles(count: int = 2000, noise: float = 0.01, seed: int = 0) -> Floats:
    """Two circles about the origin, of radius 1 and a half."""
    count, random = begin(count, seed)
    radii = random.choice([1, 0.5], (count, 1), p=[2 / 3, 1 / 3])
    scatter = random.normal(0, checks.number(noise, "noise"), (count, 2))
    return np.asarray(radii * units(random.normal(size=(count, 2))) + scatter)


def rough_sphere(count: int = 6000, roughness: float = 0.012, seed: int = 0) -> Floats:
    """A sphere of radius 1, with random bumps of about the given height."""
    count, random = begin(count, seed)
    directions = units(random.normal(size=(count, 3)))
    waves = zip(random.normal(0, 14, (18, 3)), random.uniform(0, 2 * np.pi, 18), strict=True)
    bumps = sum((np.sin(directions @ wave + phase) for wave, phase in waves), np.zeros(count)) / 3
    return np.asarray(directions * (1 + checks.number(roughness, "roughness") * bumps[:, None]))


def along(strokes: Any, count: int = 2000, noise: float = 0.005, seed: int = 0) -> Floats:
    """Random points along strokes of a pen, each stroke a sequence of the points that it joins."""
    count, random = begin(count, seed)
    if not isinstance(strokes, list | tuple) or not strokes:
        raise TypeError("strokes must be a list of at least one stroke, each a list of points.")
    lines = [as_cloud(stroke, "The points of a stroke") for stroke in strokes]
    if len({line.shape[1] for line in lines}) > 1:
        raise ValueError("All points of the strokes must have the same number of coordinates.")
    starts = np.concatenate([line[:-1] for line in lines])
    steps = np.concatenate([np.diff(line, axis=0) for line in lines])
    if not (lengths := norms(steps)).any():
        raise ValueError("The strokes have no length. Give a stroke two different points.")
    chosen = random.choice(len(steps), count, p=lengths / lengths.sum())
    points = starts[chosen] + random.random((count, 1)) * steps[chosen]
    return np.asarray(
        points + random.normal(0, checks.number(noise, "noise", 0, LARGEST), points.shape)
    )


def _face(t: Floats) -> list[Any]:
    eyes = [0.14 * np.exp(1j * t) + x + 0.3j for x in (-0.38, 0.38)]
    return [np.exp(1j * t), *eyes, -0.6j * np.exp(0.32j * (t - np.pi))]


def _heart(t: Floats) -> list[Any]:
    height = 2 + np.cos(np.outer(t, [1, 2, 3, 4])) @ [13, -5, -2, -1]
    return [np.sin(t) ** 3 + 1j * height / 16]


# Strokes in the complex plane, for t from 0 to 2π.
FIGURES: dict[str, Callable[[Floats], list[Any]]] = {
    "face": _face,
    "flower": lambda t: [(0.78 + 0.24 * np.sin(5 * t)) * np.exp(1j * t), 0.22 * np.exp(1j * t)],
    "heart": _heart,
    "spiral": lambda t: [(0.1 + t / 6.5) * np.exp(3j * t)],
    "star": lambda t: [1j * np.resize([1.05, 0.45], 11) * np.exp(0.2j * np.pi * np.arange(11))],
    "wave": lambda t: [t / 2.8 - 1.12 + 0.45j * np.sin(4 * t)],
}


def figure(name: str, count: int = 2000, noise: float = 0.005, seed: int = 0) -> Floats:
    """A flat "face", "flower", "heart", "spiral", "star" or "wave", of radius about 1."""
    curves = FIGURES[checks.one_of(name, "The figure", FIGURES)](np.linspace(0, 2 * np.pi, 500))
    return along([np.c_[curve.real, curve.imag] for curve in curves], count, noise, seed)
