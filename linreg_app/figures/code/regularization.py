"""Code for the regularization page."""

import numpy as np

from linreg_app.figures.scene import Snippet
from linreg_app.figures.snippets import definition_of, literal, prints, snippet
from linreg_app.figures.variables import Selection
from linreg_core import textbook
from linreg_core.teaching.penalties import Comparison

_FUNCTIONS = {"ridge": textbook.ridge, "lasso": textbook.lasso}


def fits(data: Selection, found: Comparison, at: int, *penalties: str, coefficients: bool = True) -> Snippet:
    """Each of `penalties` at that position of α, and its R²."""
    lines = [definition_of(_FUNCTIONS[name]) for name in penalties]
    lines += [_split(found), *_scaling(found, "train")]
    for name in penalties:
        sweeps = f", sweeps={_sweeps(found, at)}" if name == "lasso" else ""
        scored = "test" if found.rows.test else "train"
        r2 = f"1 - np.mean((y[{scored}] - theta[0] - Z[{scored}] @ theta[1:]) ** 2) / y[{scored}].var()"
        lines += [
            _fit(found, name, "train", literal(found.alphas[name][at]) + sweeps),
            prints(**({name: "theta[1:] / sigma"} if coefficients else {}), R2=r2),
        ]
    return snippet(data.X, data.y.values, *lines)


def cross_validation(data: Selection, found: Comparison, at: int) -> Snippet:
    """Ridge's cross-validated error at that position of α."""
    inner = [
        "fitted, scored = train[folds != fold], train[folds == fold]",
        *_scaling(found, "fitted"),
        _fit(found, "ridge", "fitted", literal(found.alphas["ridge"][at])),
        "errors.append(np.mean((y[scored] - theta[0] - Z[scored] @ theta[1:]) ** 2))",
    ]
    return snippet(
        data.X,
        data.y.values,
        definition_of(textbook.ridge),
        _split(found),
        "folds, errors = np.random.default_rng(0).permutation(len(train)) % 10, []",
        "for fold in np.unique(folds):",
        *("    " + line for text in inner for line in text.splitlines()),
        prints(CV="np.mean(errors)"),
        f"# For Lasso, call the first tab's lasso() instead, with alpha {literal(found.alphas['lasso'][at])}",
    )


def _split(found: Comparison) -> str:
    if not found.rows.test:
        return "train = np.arange(len(y))"
    held_out = found.rows.test.rows
    shuffled = "shuffled = np.random.default_rng(0).permutation(len(y))"
    return f"{shuffled}\ntest, train = shuffled[:{held_out}], np.sort(shuffled[{held_out}:])"


def _scaling(found: Comparison, rows: str) -> list[str]:
    if not found.standardize:
        return ["Z, sigma = X, 1"]
    return [
        f"sigma = np.where(np.ptp(X[{rows}], axis=0), X[{rows}].std(axis=0), 1)",
        f"Z = (X - X[{rows}].mean(axis=0)) / sigma",
    ]


def _fit(found: Comparison, penalty: str, rows: str, arguments: str) -> str:
    if not found.penalize_intercept:
        return f"theta = {penalty}(Z[{rows}], y[{rows}], {arguments})"
    return (
        f"Zb = np.column_stack([np.ones(len({rows})), Z[{rows}]])  # mirrored, its means are 0\n"
        f"theta = {penalty}(np.r_[Zb, -Zb], np.r_[y[{rows}], -y[{rows}]], {arguments})[1:]"
    )


def _sweeps(found: Comparison, at: int) -> int:
    """Coordinate descent needs about as many sweeps as the condition number of the features that it keeps."""
    kept = np.flatnonzero(np.append(np.ones(int(found.penalize_intercept)), found.lasso.coefs[at]))
    gram = found.lasso.problem.gram[np.ix_(kept, kept)]
    sizes = np.sqrt(gram.diagonal())
    condition = np.linalg.cond(gram / np.outer(sizes, sizes)) if len(kept) else 1
    return int(float(f"{np.clip(20 * condition, 100, 1e6):.1g}"))
