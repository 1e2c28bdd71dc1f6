"""Code for the derivation of the normal equation."""

from linreg_app.figures.fit.derivation import digits_to_solve
from linreg_app.figures.scene import Snippet
from linreg_app.figures.snippets import prints, snippet, steps_of
from linreg_app.figures.variables import Selection
from linreg_core import textbook


def normal_equation(pair: Selection) -> Snippet:
    if digits_to_solve(pair) is None:
        lines = (
            "# The sums would lose too many digits, so centre first.",
            steps_of(textbook.fit_line, "theta"),
        )
        return snippet(pair.x.values, pair.y.values, *lines, prints(theta="theta"))
    return snippet(
        pair.x.values,
        pair.y.values,
        "Xb = np.column_stack([np.ones(len(x)), x])",
        "XtX, Xty, yty = Xb.T @ Xb, Xb.T @ y, y @ y",
        "theta = np.linalg.solve(XtX, Xty)",
        "gradient = 2 * XtX @ theta - 2 * Xty  # zero, but for rounding",
        prints(XtX="XtX.ravel()", Xty="Xty", yty="yty", theta="theta"),
    )
