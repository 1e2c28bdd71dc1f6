"""Code for the regularization page. Both penalties start from the same two sums, which keeps it short."""

from functools import reduce
from operator import add

import numpy as np

from linreg_app.figures.scene import Snippet
from linreg_app.figures.snippets import literal, prints, snippet
from linreg_app.figures.variables import Selection
from linreg_core import Moments, lasso_from_moments
from linreg_core.teaching.penalties import PENALTIES, Comparison


def fits(data: Selection, found: Comparison, at: int, *penalties: str, coefficients: bool = True) -> Snippet:
    """Each of `penalties` at that position of α, and its R²."""
    scored = "test" if found.rows.test else "train"
    lines = [_split(found), *_solving(found, at, penalties, "train", _sweeps(found, at, found.rows.train))]
    for name in penalties:
        slopes = f"{name}[1:]" if found.penalize_intercept else name
        in_units = f"{slopes} / sigma" if found.standardize else slopes
        r2 = f"1 - np.mean((v - Z @ {name})[{scored}] ** 2) / y[{scored}].var()"
        lines.append(prints(**({name: in_units} if coefficients else {}), R2=r2))
    return snippet(data.X, data.y.values, *lines)


def cross_validation(data: Selection, found: Comparison, at: int) -> Snippet:
    """The cross-validated error of both penalties at that position of α."""
    folds = found.rows.folds
    sweeps = max(_sweeps(found, at, reduce(add, folds[:i] + folds[i + 1 :])) for i in range(len(folds)))
    each_fold = [
        "fitted, scored = train[folds != fold], train[folds == fold]",
        *_solving(found, at, PENALTIES, "fitted", sweeps),
        "errors.append([np.mean((v - Z @ w)[scored] ** 2) for w in (ridge, lasso)])",
    ]
    return snippet(
        data.X,
        data.y.values,
        _split(found),
        "folds, errors = np.random.default_rng(0).permutation(len(train)) % 10, []",
        "for fold in np.unique(folds):",
        *(f"    {line}" for line in each_fold),
        prints(ridge="np.mean(errors, axis=0)[0]", lasso="np.mean(errors, axis=0)[1]"),
    )


def _split(found: Comparison) -> str:
    if not found.rows.test:
        return "train = np.arange(len(y))"
    shuffled = "np.random.default_rng(0).permutation(len(y))"
    return f"test, train = map(np.sort, np.split({shuffled}, [{found.rows.test.rows}]))"


def _solving(found: Comparison, at: int, penalties: tuple[str, ...], rows: str, sweeps: int) -> list[str]:
    """Lines that fit `v ≈ Z @ w` on `rows`, and name each w after its penalty."""
    lines, columns, target = [], f"X - X[{rows}].mean(axis=0)", f"y - y[{rows}].mean()"
    if found.standardize:
        lines.append(f"sigma = np.where(np.ptp(X[{rows}], axis=0), X[{rows}].std(axis=0), 1)")
        columns = f"({columns}) / sigma"
    if found.penalize_intercept:
        columns, target = f"np.c_[np.ones(len(y)), {columns if found.standardize else 'X'}]", "y"
    lines += [
        f"Z, v = {columns}, {target}",
        f"ZZ, Zv = Z[{rows}].T @ Z[{rows}] / len({rows}), Z[{rows}].T @ v[{rows}] / len({rows})",
    ]
    ridge, lasso = (literal(found.alphas[name][at]) for name in PENALTIES)
    if "ridge" in penalties:
        lines.append(f"ridge = np.linalg.solve(ZZ + {ridge} * np.eye(len(ZZ)), Zv)")
    if "lasso" in penalties:
        lines += [
            "lasso = np.zeros(len(ZZ))",
            f"for sweep in range({sweeps}):  # coordinate descent",
            "    for j in range(len(ZZ)):",
            "        c = Zv[j] - ZZ[j] @ lasso + ZZ[j, j] * lasso[j]",
            f"        lasso[j] = np.sign(c) * max(abs(c) - {lasso} / 2, 0) / (ZZ[j, j] or 1)",
        ]
    return lines


def _sweeps(found: Comparison, at: int, rows: Moments) -> int:
    """Coordinate descent needs about as many sweeps as the condition number of the features that it keeps."""
    path = lasso_from_moments(
        rows,
        found.alphas["lasso"][[at]],
        standardize=found.standardize,
        penalize_intercept=found.penalize_intercept,
    )
    kept = np.flatnonzero(np.append(np.ones(int(found.penalize_intercept)), path.coefs[0]))
    gram = path.problem.gram[np.ix_(kept, kept)]
    sizes = np.sqrt(gram.diagonal())
    condition = np.linalg.cond(gram / np.outer(sizes, sizes)) if len(kept) else 1
    return int(float(f"{np.clip(20 * condition, 100, 1e6):.1g}"))
