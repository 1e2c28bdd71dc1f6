"""What the correlation page's captions claim."""

import numpy as np
from scipy import stats

from linreg_app.figures.layers import Boxes, Points
from linreg_app.ui.lessons.correlation import VIEWS
from tests.support.claims import claim, no_claim, sweep

sweep(
    "correlation",
    VIEWS,
    scatter=[{"r": r} for r in (-0.5, -0.2, 0.999994)] + [{"slope": 0, "noise": 0}],
    covariance=[{"r": r} for r in (-0.5, 0.0003, 0.999994)],
    # In the first round of game 0, r is 0.02.
    guess=[
        {"game": 0, "round": 1, "guess": guess, "score": f"1_{miss}_1_{miss}"}
        for guess, miss in ((0, 0.02), (0.1, 0.08), (-0.5, 0.52))
    ],
)


def points(picture, panel="data"):
    (layer,) = picture.layers(panel, Points)
    return layer.x, layer.y


def r_of(x, y):
    return np.corrcoef(x, y)[0, 1]


STRENGTHS = {
    "none": (0, 0.1),
    "weak": (0.1, 0.4),
    "moderate": (0.4, 0.7),
    "strong": (0.7, 1),
    "perfect": (0.999, 1),
}


@claim(*(f"correlation.strength.{name}" for name in STRENGTHS))
def strength(picture, finding, r, sign, moves):
    drawn, (low, high) = r_of(*points(picture)), STRENGTHS[finding]
    assert r.shows(drawn) and low - 1e-12 <= abs(drawn) <= high
    assert abs(r) < 1 or 1 - abs(drawn) < 1e-13
    assert sign in (None, "positive" if drawn > 0 else "negative")
    assert moves in (None, "larger" if drawn > 0 else "smaller")


@claim("correlation.strength.undefined")
def undefined(picture):
    assert 0 in map(np.ptp, points(picture))


@claim("correlation.scatter.negligible")
def negligible(picture):
    found = stats.pearsonr(*points(picture))
    assert abs(found.statistic) < 0.1 and found.pvalue < 0.01


@claim("correlation.scatter.ranks_differ")
def ranks_differ(picture):
    assert abs(stats.spearmanr(*points(picture)).statistic - r_of(*points(picture))) > 0.1


@claim(*(f"correlation.covariance.{name}" for name in ("positive_wins", "negative_wins", "even")))
def balance(picture, finding, covariance):
    x, y = points(picture)
    assert covariance.shows(np.cov(x, y)[0, 1], 1e-12 * x.std() * y.std())
    assert abs(r_of(x, y)) < 0.1 if finding == "even" else (covariance > 0) == (finding == "positive_wins")
    for boxes in picture.layers("data", Boxes):
        assert (((boxes.x1 - x.mean()) * (boxes.y1 - y.mean()) > 0) == (boxes.color == "positive")).all()


@claim("correlation.gallery.captions.kinds")
def kinds(picture):
    pairs = [points(picture, name) for name in picture.scene.panels]
    assert [abs(r_of(*pair)) > 1 - 1e-12 for pair in pairs] == [True] + [False] * 5
    assert np.allclose([r_of(*pair) for pair in pairs[-2:]], 0)
    assert r_of(pairs[-1][0] ** 2, pairs[-1][1]) > 0.9


@claim("correlation.gallery.captions.anscombe")
def anscombe(picture):
    pairs = [points(picture, name) for name in picture.scene.panels]
    assert (
        np.ptp([[x.mean(), y.mean(), r_of(x, y), *np.polyfit(x, y, 1)] for x, y in pairs], axis=0).max()
        < 0.005
    )


@claim("correlation.gallery.captions.simpson")
def simpson(picture, r):
    assert r < 0 and r.shows(r_of(*points(picture, "pooled")))
    assert all(r_of(group.x, group.y) > 0 for group in picture.layers("groups", Points))


@claim(*(f"correlation.guess.{name}" for name in ("sharp", "close", "far")))
def graded(picture, finding, r, miss):
    assert r.shows(r_of(*points(picture))) and miss.shows(abs(picture.value("guess") - r))
    assert (miss <= 0.05, miss <= 0.15) == (finding == "sharp", finding != "far")


no_claim("correlation.guess.ask")
