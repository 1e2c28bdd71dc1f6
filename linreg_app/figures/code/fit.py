"""Code for the fit page."""

from linreg_app.figures.scene import Snippet
from linreg_app.figures.snippets import definition_of, literal, prints, snippet, steps_of
from linreg_app.figures.variables import Selection
from linreg_core import textbook
from linreg_core.arrays import Array


def own_line(pair: Selection, theta: Array, *, revealed: bool) -> Snippet:
    best = [
        steps_of(textbook.fit_line, "theta"),
        prints(best="theta", MSE="np.mean((y - theta[0] - theta[1] * x) ** 2)"),
    ]
    return snippet(
        pair.x.values,
        pair.y.values,
        f"predicted = {literal(theta[0])} + {literal(theta[1])} * x",
        steps_of(textbook.r_squared, "r2"),
        prints(MSE="rss / len(y)", R2="r2"),
        *(best if revealed else []),
    )


def leverage(pair: Selection, row: int | None) -> Snippet:
    """`row` is the position of the ringed row."""
    return snippet(
        pair.x.values,
        pair.y.values,
        steps_of(textbook.fit_line, "theta"),
        prints(theta="theta"),
        "leverage = 1 / len(x) + dx**2 / (dx**2).sum()",
        "" if row is None else prints(leverage=f"leverage[{row}]", average="leverage.mean()"),
    )


def r_squared(pair: Selection) -> Snippet:
    return snippet(
        pair.x.values,
        pair.y.values,
        steps_of(textbook.fit_line, "theta"),
        "predicted = theta[0] + theta[1] * x",
        steps_of(textbook.r_squared, "r2"),
        prints(total="tss", explained="tss - rss", residual="rss", R2="r2"),
    )


def normal_equation(data: Selection) -> Snippet:
    kept = [i for i in range(len(data.names)) if i not in data.fit.aliased]
    return snippet(
        data.X,
        data.y.values,
        f"X = X[:, {kept}]  # the other columns are combinations of these" if data.fit.aliased else "",
        steps_of(textbook.normal_equation, "theta"),
        "predicted = Xb @ theta",
        steps_of(textbook.r_squared, "r2"),
        prints(theta="theta", R2="r2"),
    )


def collinearity(few: Selection, r: float, alpha: float, resamples: int) -> Snippet:
    """The spread of θ₁ at this α. Without a penalty, identical features leave nothing to solve for."""
    spread = [
        f"draws = random.integers(m, size=({resamples}, m))",
        f"thetas = np.array([ridge(X[rows], y[rows], {literal(alpha)}) for rows in draws])",
        prints(spread="thetas[:, 1].std(ddof=1)"),
    ]
    return snippet(
        few.x.values,
        few.y.values,
        definition_of(textbook.ridge),
        f"m, r, random = len(y), {literal(r)}, np.random.default_rng(0)",
        "x, y, noise = (x - x.mean()) / x.std(), (y - y.mean()) / y.std(), random.normal(size=m)",
        "noise -= noise.mean() + x * (x @ noise) / m  # uncorrelated with x",
        "X = np.column_stack([x, r * x + np.sqrt(1 - r**2) * noise / noise.std()])",
        *(spread if r < 1 or alpha else [prints(r="np.corrcoef(X.T)[0, 1]")]),
    )
