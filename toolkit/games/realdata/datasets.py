"""The tables that ship inside scikit-learn, read without the second that it takes to import."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_NUCLEUS = (
    "radius", "texture", "perimeter", "area", "smoothness", "compactness", "concavity",
    "concave points", "symmetry", "fractal dimension",
)  # fmt: skip
# For each table: its files, the lines above their numbers, and the names of all columns.
_TABLES = {
    "diabetes": (["diabetes_data_raw.csv.gz", "diabetes_target.csv.gz"], 0, [
        "age", "sex", "body mass index", "blood pressure", "cholesterol", "LDL", "HDL",
        "cholesterol / HDL", "log triglycerides", "blood sugar", "progression",
    ]),
    "wine": (["wine_data.csv"], 1, [
        "alcohol", "malic acid", "ash", "alkalinity", "magnesium", "phenols", "flavanoids",
        "other phenols", "proanthocyanins", "colour intensity", "hue", "OD280 / OD315", "proline",
        "class",
    ]),
    "iris": (["iris.csv"], 1, [
        "sepal length", "sepal width", "petal length", "petal width", "class",
    ]),
    "breast cancer": (["breast_cancer.csv"], 1, [
        *(form.format(name) for form in ("mean {}", "{} error", "worst {}") for name in _NUCLEUS),
        "benign",
    ]),
    "linnerud": (["linnerud_exercise.csv", "linnerud_physiological.csv"], 1, [
        "chin-ups", "sit-ups", "jumps", "weight", "waist", "pulse",
    ]),
    "digits": (["digits.csv.gz"], 0, [*(f"pixel {index}" for index in range(64)), "digit"]),
}  # fmt: skip


def load(name: str) -> dict[str, NDArray[np.float64]]:
    """A table's columns, by name."""
    files, skipped, names = _TABLES[name]
    package = find_spec("sklearn")
    if package is None or package.origin is None:
        raise ValueError("These data sets come with scikit-learn. Install it.")
    folder = Path(package.origin).parent / "datasets" / "data"
    separator = "," if len(files) == 1 else None
    parts = [np.loadtxt(folder / file, delimiter=separator, skiprows=skipped) for file in files]
    return dict(zip(names, np.column_stack(parts).T, strict=True))
