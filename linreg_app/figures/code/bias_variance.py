"""Code for choosing a degree by cross-validation."""

from linreg_app.figures.scene import Snippet
from linreg_app.figures.snippets import prints, snippet
from linreg_app.figures.variables import Selection
from linreg_core.teaching.bias_variance import FOLDS, TEST_SHARE


def cross_validation(few: Selection, degree: int, seed: int) -> Snippet:
    return snippet(
        few.x.values,
        few.y.values,
        f"shuffled = np.random.default_rng({seed}).permutation(len(y))",
        f"rows = np.sort(shuffled[round({TEST_SHARE} * len(y)) :])  # the others are the test rows",
        f"folds, errors = np.random.default_rng({seed}).permutation(len(rows)) % {FOLDS}, []",
        f"for fold in range({FOLDS}):",
        "    train, held = rows[folds != fold], rows[folds == fold]",
        f"    curve = np.polynomial.Legendre.fit(x[train], y[train], min({degree}, len(set(x[train])) - 1))",
        "    errors.append(((curve(x[held]) - y[held]) ** 2).mean())",
        prints(validation="np.mean(errors)"),
    )
