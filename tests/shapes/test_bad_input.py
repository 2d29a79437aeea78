import numpy as np
import pytest
from sklearn.cluster import DBSCAN
from sklearn.decomposition import PCA

from inductionlab import shapes

RINGS = shapes.circles(60)
BOX = (-2, -2), (2, -0.5)
TAKING_A_CLOUD = [
    lambda points: shapes.complete(points, BOX),
    shapes.mapper,
    shapes.surprise,
    shapes.complexity,
    shapes.diagonal,
    lambda points: shapes.likeness(RINGS, points),
    lambda points: shapes.self_map(points, 0),
]


@pytest.mark.parametrize(
    ("points", "reason"),
    [
        ([], "table"),
        (np.zeros((0, 2)), "must number"),
        (np.zeros((30, 0)), "coordinates each"),
        (np.zeros((30, 2000)), "coordinates each"),
        (RINGS[:, 0], "table"),
        ("rings.csv", "table"),
        ([[1, 2], [3]], "equal length"),
        (np.r_[RINGS, [[0, np.nan]]], "Coordinate 2 of point 61 is NaN"),
        (np.r_[RINGS, [[np.inf, 0]]], "Coordinate 1 of point 61 is inf"),
        (RINGS * 1e200, "beyond"),
    ],
)
def test_a_bad_cloud_is_refused_everywhere(points, reason):
    for function in TAKING_A_CLOUD:
        with pytest.raises((ValueError, TypeError), match=reason):
            function(points)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"points": RINGS[:5]}, "must number from 20"),
        ({"points": np.ones((50, 2))}, "all lie in one place"),
        ({"points": np.r_[RINGS[:3], np.ones((500, 2))]}, "Nearly all"),
        ({"box": ((-2, -2), (2, 2))}, "hides all of the 60 points"),
        ({"box": ((-2, -2), (2, 0.9))}, "hides all but"),
        ({"box": None}, "pair of corners"),
        ({"box": (0, 1)}, "corner"),
        ({"box": ((0, 0, 0), (1, 1, 1))}, "needs 2 coordinates"),
        ({"box": ((1, 0), (0, 1))}, "coordinate 1 runs from 1.0 to 0.0"),
        ({"box": ((0, 0), (1, np.nan))}, "coordinate 2"),
        ({"seed": -1}, "seed"),
        ({"lenses": []}, "empty"),
        ({"lenses": "telescope"}, "one of"),
        ({"lenses": 2}, "from 0 to 1"),
        ({"lenses": 0.5}, "A lens must be"),
        ({"lenses": PCA}, r"PCA\(\)"),
        ({"lenses": DBSCAN()}, "cannot be a lens"),
        ({"lenses": lambda points: 1}, "for each of"),
        ({"generaliser": "oracle"}, "'echo', 'tree', 'mlp'"),
        ({"generaliser": PCA()}, "classifier"),
        ({"validation": "stratified"}, "needs a classifier"),
        ({"weights": 2}, "Weights"),
        ({"memory": {}}, "Memory"),
        ({"most": 0, "lenses": 0}, "at least 1"),
        ({"progress": True}, "function"),
    ],
)
def test_complete_says_what_to_change(options, reason):
    with pytest.raises((ValueError, TypeError), match=reason):
        shapes.complete(**{"points": RINGS, "box": BOX} | options)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: shapes.mapper(RINGS, [1, 2]), "each of the 60 points"),
        (lambda: shapes.mapper(RINGS, "sum"), "lens"),
        (lambda: shapes.mapper(RINGS, intervals=10**9), "intervals"),
        (lambda: shapes.mapper(RINGS, overlap=1), "overlap"),
        (lambda: shapes.mapper(RINGS, scale=0), "scale"),
        (lambda: shapes.f_score(RINGS, np.ones((3, 3)), 1), "same number of coordinates"),
        (lambda: shapes.f_score(RINGS, RINGS, -1), "within"),
        (lambda: shapes.complexity(RINGS, [0.01]), "larger scale"),
        (lambda: shapes.complexity(RINGS, []), "number of scales"),
        (lambda: shapes.self_map(RINGS, 0, count=1), "intervals"),
        (lambda: shapes.circles(10**12), "count"),
        (lambda: shapes.rough_sphere(roughness=np.nan), "roughness"),
        (lambda: shapes.animal("dragon"), "'horse'"),
        (lambda: shapes.foot_box(foot="fifth"), "'front left'"),
        (lambda: shapes.figure("square circle"), "'star'"),
        (lambda: shapes.along([]), "at least one stroke"),
        (lambda: shapes.along([[(0, 0)]]), "no length"),
        (lambda: shapes.read_cloud(b"x,y\n1,2\n", "xy"), "lists of names"),
        (lambda: shapes.experiments.iris(3), "kind"),
    ],
)
def test_the_rest_say_what_to_change(call, reason):
    with pytest.raises((ValueError, TypeError), match=reason):
        call()
