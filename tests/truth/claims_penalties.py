"""What the captions of the overfitting and regularization pages claim."""

import re

import numpy as np

from linreg_app.figures.layers import Line, Points, Rule
from linreg_app.ui.lessons import overfitting, regularization
from tests.support.claims import claim, no_claim, sweep
from tests.support.pictures import plain

sweep(
    "overfitting",
    overfitting.VIEWS,
    degree=[{"data": "saratoga", "degree": 4, "alpha": 0.02}, {"size": 5, "test": 0.1}],
)
sweep(
    "regularization",
    regularization.VIEWS,
    paths=[
        {"alpha": 0.123},
        {"data": "engel", "powers": 1},
        {"data": "houses", "intercept": 1, "all_rows": 1},
    ],
)


def scores(picture, alpha):
    """Training and validation R² over the degrees, as drawn at that position of α: not below −1."""
    return [line.y for line in picture.at(alpha=alpha).layers("scores", Line)]


@claim(*(f"overfitting.verdicts.{name}" for name in ("good", "no_signal", "overfit", "underfit")))
def verdict(picture, finding, degree, train, validation, rival, rival_train, rival_validation):
    own, alpha = picture.positions["degree"], picture.positions["alpha"]
    (trains, validations), unpenalized = scores(picture, alpha), scores(picture, 0)
    best = max(validations.max(), unpenalized[1].max())
    assert degree in (None, own + 1) and (train is None or train.shows(trains[own]))
    assert validation.shows(validations[own]) or validation < validations[own] == -1
    if finding in ("good", "no_signal"):
        assert validations[own] >= best - 0.05 and (best > 0) == (finding == "good")
        return
    other = int(re.search(r"\d+", rival)[0]) - 1
    other_train, other_validation = (
        row[other] for row in scores(picture, 0 if "penalty" in rival else alpha)
    )
    assert rival_validation.shows(other_validation) or rival_validation < other_validation == -1
    assert rival_validation > validation and (trains[own] >= other_train) == (finding == "overfit")
    assert rival_train is None or rival_train.shows(other_train)


@claim("overfitting.verdicts.negative")
def negative(picture):
    assert picture.stat("validation") < 0


@claim("overfitting.verdicts.undefined")
def undefined(picture):
    assert np.ptp(picture.layers("data", Points, shape="diamond")[0].y) == 0


def paths(picture, penalty):
    """The named coefficients over α, and the unnamed."""
    return picture.layers(penalty, Line, width=2)[0].y, picture.layers(penalty, Line, opacity=0.3)[0].y


def names_of(picture, penalty):
    return next(layer.text for layer in picture.layers(penalty) if hasattr(layer, "text"))


def find(name, labels):
    """Labels are cut shorter than the names in a caption."""
    return max(
        range(len(labels)),
        key=lambda i: (labels[i] == name, name.startswith(labels[i].split("…")[0]), len(labels[i])),
    )


@claim("regularization.paths.zeros", "regularization.paths.no_zeros")
def zeros(picture, zeros, total):
    varying = np.vstack(paths(picture, "ridge")).any(axis=1)
    now = np.vstack(paths(picture, "lasso"))[varying, picture.positions["alpha"]]
    assert (total, zeros or 0) == (len(now), (now == 0).sum())


@claim(*(f"regularization.paths.{name}" for name in ("shrunk", "flipped", "grown")))
def ridge(picture, finding, name):
    coefs = paths(picture, "ridge")[0]
    first, now, unseen = coefs[:, 0], coefs[:, picture.positions["alpha"]], 1e-3 * np.abs(coefs).max()
    assert np.count_nonzero(now) == np.count_nonzero(first)
    if finding == "shrunk":
        assert (np.abs(now) <= 1.1 * np.abs(first) + unseen).all()
        assert (np.minimum(np.abs(now), np.abs(first))[now * first < 0] <= unseen).all()
    else:
        i = find(name, names_of(picture, "ridge"))
        assert now[i] * first[i] < 0 if finding == "flipped" else abs(now[i]) > abs(first[i])


no_claim("regularization.intercept_note")


@claim("regularization.kept", "regularization.none_kept")
def kept(picture, names):
    rows = plain(picture.get(picture.scene.panels["order"].content)).replace("\n\t", "\t").splitlines()[1:]
    listed = [cells[0].partition(". ")[2] for cells in (row.split("\t") for row in rows) if cells[1] != "0"]
    assert len(listed) == np.count_nonzero(np.vstack(paths(picture, "lasso"))[:, picture.positions["alpha"]])
    assert (names or "") == ", ".join(listed[:4]) + "…" * (len(listed) > 4)


@claim(*(f"regularization.shapes.{name}" for name in ("edge", "corner", "origin")))
def touching(picture, finding, name):
    (point,) = picture.layers("lasso_shape", Points, shape="handle")
    (diamond,) = picture.layers("lasso_shape", Line, color="user")
    assert [point.x, point.y].count(0) == ("edge", "corner", "origin").index(finding)
    assert np.isclose(abs(point.x) + abs(point.y), diamond.x.max())
    assert name is None or [point.x, point.y][find(name, names_of(picture, "lasso"))] == 0


@claim(*(f"regularization.verdicts.{name}" for name in ("too_small", "idle", "good", "too_large")))
def cross_validation(picture, finding, penalty):
    (band, curve), now = picture.layers(penalty.lower(), Line), picture.positions["alpha"]
    best = curve.x.tolist().index(picture.layers(penalty.lower(), Rule, color="fit")[0].at)
    assert curve.y[best] == curve.y.min()
    assert (curve.y[now] > band.y[::-1][best]) == finding.startswith("too")
    assert finding == "good" or (now > best) == (finding == "too_large")
    assert finding != "idle" or np.isclose(curve.y[now], curve.y[0], rtol=0.02)
