"""What the fit page's captions claim."""

import re
from itertools import chain

import numpy as np

from linreg_app.figures.layers import Boxes, Line, Points, Segments
from linreg_app.ui.lessons.fit import VIEWS
from tests.support.claims import claim, sweep
from tests.support.pictures import numbers_in, plain

sweep(
    "fit",
    VIEWS,
    line=[{"tilt": tilt, "height": 10.1715, "reveal": 1} for tilt in (1.478, 1.42)]
    + [
        {"noise": 0, "tilt": 1.5, "height": 10},
        {"data": "longley", "x": "year", "y": "population", "reveal": 1},
    ],
    r2=[{"slope": 0, "noise": 0}, {"noise": 0.01}],
    normal=[{"data": "saratoga", "features": 4}, {"data": "longley", "features": 2}],
    plane=[{"data": "anscombe", "second": "x2"}],
    collinear=[{"twin": 0.5, "alpha": 0.02}],
)


def least_squares(X, y):
    """The slopes, and the sum of squared residuals."""
    centred = X - X.mean(axis=0)
    slopes = np.linalg.lstsq(centred, y)[0]
    return slopes, len(y) * np.var(y - centred @ slopes)


def rounding(picture):
    return 1e-20 * len(picture.y) * picture.y.var()


@claim(*(f"fit.line.{name}" for name in ("hidden", "behind", "close", "matched")))
def own_line(picture, finding, total, least):
    (line,) = picture.layers("data", Line, color="user")
    own = np.sum((picture.y - np.interp(picture.X[:, 0], line.x, line.y)) ** 2)
    best = least_squares(picture.X, picture.y)[1]
    assert total.shows(own, rounding(picture))
    if finding != "hidden":
        assert least.shows(best, rounding(picture))
        assert (own <= 1.01 * best + rounding(picture)) == (finding != "behind")
        assert finding == "behind" or "tilt" in picture.settings, "found before any move"
    (squares,), (gaps,) = picture.layers("data", Boxes), picture.layers("data", Segments)
    for layer in (squares, gaps):
        assert np.allclose(layer.y1, np.interp(layer.x0, line.x, line.y))


@claim("fit.leverage.influential", "fit.leverage.alone")
def influence(picture, finding, row, slope, without):
    (x,), y = picture.X.T, picture.y
    i = picture.layers("data", Points)[0].ids.tolist().index(row)
    if finding == "alone":
        assert np.ptp(np.delete(x, i)) == 0
        return
    dx = x - x.mean()
    leverage, residuals = 1 / len(x) + dx**2 / (dx @ dx), y - y.mean() - dx * (dx @ y) / (dx @ dx)
    moves = residuals**2 * leverage / (1 - leverage) ** 2  # of the fitted values, if that row is left out
    assert moves[i] > 0.999999 * moves.max()
    assert slope.shows(least_squares(picture.X, y)[0][0], 1e-12)
    assert without.shows(least_squares(np.delete(picture.X, i, axis=0), np.delete(y, i))[0][0])


@claim("fit.leverage.no_scatter")
def no_scatter(picture):
    assert least_squares(picture.X, picture.y)[1] <= rounding(picture)


@claim("fit.r2.caption")
def explained(picture, share):
    assert share.shows(np.corrcoef(picture.X[:, 0], picture.y)[0, 1] ** 2)
    assert share < 1 or picture.stat("residual") == 0


@claim("fit.r2.undefined")
def undefined(picture):
    assert np.ptp(picture.y) == 0


def matrices(picture):
    """X_b, y, XᵀX, Xᵀy, θ and ŷ as printed: lists of rows."""
    tables = re.findall(
        r'<table class="lx-matrix.*?</table>', picture.get(picture.scene.panels["work"].content)
    )
    rows = [
        plain(type(picture.get(picture.scene.panels["work"].content))(table)).splitlines() for table in tables
    ]
    return [[numbers_in(row) for row in table if "⋮" not in row] for table in rows]


def all_show(printed, values, noise=0.0):
    return all(
        text.shows(value, noise) for text, value in zip(chain(*printed), np.ravel(values), strict=True)
    )


@claim(*(f"fit.normal.captions.{name}" for name in ("design", "gram", "products", "solve", "predict")))
def normal_equation(picture, finding):
    design, _, gram, products, theta, predicted = matrices(picture)
    Xb, noise = np.column_stack([np.ones(len(picture.y)), picture.X]), 1e-11 * np.abs(picture.y).max()
    printed, worked = {
        "design": (design, lambda: Xb[:5]),
        "gram": (gram, lambda: Xb.T @ Xb),
        "products": (products, lambda: Xb.T @ picture.y),
        "solve": (theta, lambda: np.linalg.solve(gram, products)),
        "predict": (predicted, lambda: np.dot(design, theta)),
    }[finding]
    assert all_show(printed, worked(), noise + 1e-6 * np.abs(printed).max() * (0 in np.ravel(printed)))


@claim("fit.normal.singular")
def singular(picture):
    assert np.linalg.matrix_rank(picture.X - picture.X.mean(axis=0)) < picture.X.shape[1]


@claim("fit.normal.exact")
def exact(picture, rows):
    _, y, *_, predicted = matrices(picture)
    assert rows == len(picture.y) == picture.X.shape[1] + 1 and all_show(predicted, y)


@claim("fit.plane.caption")
def second_feature(picture, before, after, simple, slope):
    for r2, first_slope, X in ((before, simple, picture.X[:, :1]), (after, slope, picture.X)):
        slopes, rss = least_squares(X, picture.y)
        assert r2.shows(1 - rss / len(X) / picture.y.var()) and first_slope.shows(slopes[0], 1e-12)


@claim("fit.collinear.swing", "fit.collinear.singular")
def collinear(picture, finding, r, spread):
    (features,) = picture.layers("features", Points)
    if finding == "singular":
        assert np.allclose(features.x, features.y)
    else:
        assert r.shows(np.corrcoef(features.x, features.y)[0, 1], 1e-12)
        assert spread.shows(picture.layers("thetas", Points, shape="ring")[0].x.std(ddof=1), 1e-9)


@claim("fit.collinear.steadied")
def with_ridge(picture, alpha, spread):
    assert alpha == picture.value("alpha")
    assert spread.shows(picture.layers("thetas", Points, color="fit")[0].x.std(ddof=1))
