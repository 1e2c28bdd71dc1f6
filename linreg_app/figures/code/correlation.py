"""Code for the correlation page."""

from collections.abc import Sequence

import numpy as np

from linreg_app.figures.scene import Snippet
from linreg_app.figures.snippets import definition_of, prints, snippet, steps_of
from linreg_app.figures.variables import Selection
from linreg_core import textbook


def pearson(pair: Selection) -> Snippet:
    return snippet(pair.x.values, pair.y.values, steps_of(textbook.pearson_r, "r"), prints(r="r"))


def groups(pairs: Sequence[Selection], *, pooled: bool) -> Snippet:
    """r within each of `pairs`, whose rows follow one another in the data, and if `pooled` over them all."""
    starts = np.cumsum([pair.rows for pair in pairs[:-1]]).tolist()
    return snippet(
        np.concatenate([pair.x.values for pair in pairs]),
        np.concatenate([pair.y.values for pair in pairs]),
        definition_of(textbook.pearson_r),
        prints(pooled="pearson_r(x, y)") if pooled else "",
        f"for rows in np.split(np.arange(len(y)), {starts}):",
        "    " + prints(r="pearson_r(x[rows], y[rows])"),
    )


def covariance(pair: Selection) -> Snippet:
    return snippet(
        pair.x.values,
        pair.y.values,
        steps_of(textbook.pearson_r, "r"),
        "areas = dx * dy",
        prints(positive="areas[areas > 0].sum()", negative="-areas[areas < 0].sum()"),
        prints(Cov="covariance", r="r"),
    )
