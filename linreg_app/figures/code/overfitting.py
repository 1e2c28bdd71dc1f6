"""Code for the overfitting page."""

import numpy as np

from linreg_app.figures.overfitting import Experiment
from linreg_app.figures.scene import Snippet
from linreg_app.figures.snippets import definition_of, literal, prints, snippet
from linreg_core import textbook


def polynomial(found: Experiment, seed: int, degree: int, alpha: float) -> Snippet:
    """The data is the sample, with any added noise."""
    x, held_out = found.few.x.values, len(found.split.test)
    degree = min(degree, len(np.unique(x[found.split.train])) - 1)  # k points fix no higher degree
    penalized = [
        "R = np.linalg.qr(X[train], mode='r')",
        "X = X @ np.linalg.inv(R) * R.diagonal()  # each power, less what the lower ones can copy",
        definition_of(textbook.ridge),
        f"theta = ridge(X[train, 1:], y[train], {literal(alpha)})",
    ]
    return snippet(
        x,
        found.y,
        f"shuffled = np.random.default_rng({seed}).permutation(len(y))",
        f"validation, train = shuffled[:{held_out}], shuffled[{held_out}:]",
        "u = (2 * x - x[train].max() - x[train].min()) / np.ptp(x[train])  # from -1 to 1",
        f"X = np.column_stack([u**power for power in range({degree} + 1)])",
        *(penalized if alpha else ["theta = np.linalg.lstsq(X[train], y[train])[0]"]),
        "for rows in (train, validation):",
        "    " + prints(R2="1 - np.mean((y[rows] - X[rows] @ theta) ** 2) / y[rows].var()"),
    )
