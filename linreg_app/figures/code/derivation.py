"""Code for the derivation of the normal equation."""

from linreg_app.figures.scene import Snippet
from linreg_app.figures.snippets import prints, snippet
from linreg_app.figures.variables import Selection


def normal_equation(pair: Selection) -> Snippet:
    return snippet(
        pair.x.values,
        pair.y.values,
        "Xb = np.column_stack([np.ones(len(x)), x])",
        "XtX, Xty, yty = Xb.T @ Xb, Xb.T @ y, y @ y",
        "theta = np.linalg.solve(XtX, Xty)",
        "gradient = 2 * XtX @ theta - 2 * Xty  # zero, but for rounding",
        prints(XtX="XtX.ravel()", Xty="Xty", yty="yty", theta="theta"),
    )
