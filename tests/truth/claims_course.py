"""What the captions of the basics page, the derivation, descent's method and cross-validation claim."""

import re
from fractions import Fraction

import numpy as np
from scipy.optimize import linprog

from linreg_app.figures.layers import Boxes, Line, Points, Rule, Segments
from linreg_app.ui.lessons import basics, bias_variance, derivation, descent_method
from tests.support.claims import claim, no_claim, sweep
from tests.support.pictures import numbers_in, plain

YEARS = {"data": "longley", "x": "year", "y": "population"}
ON_A_MEAN = {"data": "typed", "xs": "1_2_3", "ys": "2_4_7"}
sweep(
    "basics",
    basics.VIEWS,
    predict=[{"at": 1.23456}, YEARS | {"at": 1970}],
    hand=[
        ON_A_MEAN | {"step": "end"},
        YEARS | {"step": "end"},
        {"data": "saratoga", "step": "end"},
        {"step": "end"},
    ],
    absolute=[{"data": "houses", "outlier_x": 250, "outlier_y": y} for y in (240, 160)],
    samples=[{"step": 17, "draw": 3}],
)
sweep(
    "fit", [derivation.VIEW], derivation=[{"data": "typed", "xs": "1e9_1000000001_1000000003", "ys": "1_3_4"}]
)
sweep(
    "descent",
    [descent_method.PROCEDURE, descent_method.VALLEYS, descent_method.COST],
    procedure=[{"rate": 1.1, "step": "end"}, {"epsilon": 1e-9, "step": 7}],
    valleys=[{"from": 6.5, "step": 3}],
)
sweep("overfitting", [bias_variance.VIEW], bias=[{"draw": draw, "degree": 4} for draw in (1, 2)])


def height_at(line, x):
    (x0, x1), (y0, y1) = line.x, line.y
    return y0 + (x - x0) * (y1 - y0) / (x1 - x0)


def slope_of(line):
    return np.diff(line.y)[0] / np.diff(line.x)[0]


def board_of(picture, name):
    return plain(picture.get(picture.scene.panels[name].content))


@claim("basics.predict.within", "basics.predict.beyond")
def prediction(picture, finding, at, result):
    (line,), (mark,) = picture.layers("data", Line), picture.layers("data", Points, shape="diamond")
    assert at.shows(mark.x) and result.shows(mark.y) and result.shows(height_at(line, at), 1e-9)
    assert (picture.X.min() <= mark.x <= picture.X.max()) == (finding == "within")


@claim(*(f"basics.kinds.captions.{kind}" for kind in ("simple", "multiple", "polynomial", "nonlinear")))
def kind(picture, finding):
    (gaps,) = picture.layers("data", Segments)

    def is_polynomial(y, degree):
        return np.allclose(np.polynomial.Polynomial.fit(gaps.x0, y, degree)(gaps.x0), y)

    assert is_polynomial(gaps.y1, 1) == (finding == "simple")
    assert is_polynomial(gaps.y1, 2) == (finding in ("simple", "polynomial"))
    assert is_polynomial(np.log(gaps.y1), 1) == (finding == "nonlinear")


@claim("basics.hand.start")
def means(picture):
    across, up = picture.layers("data", Rule)
    (line,) = picture.layers("data", Line)
    assert abs(height_at(line, across.at) - up.at) <= 0.01 * np.ptp(picture.y) + 1e-9


@claim(*(f"basics.hand.{leaning}" for leaning in ("up", "down", "neither")))
def row_of_sheet(picture, finding, row, product):
    (box,), points = picture.layers("data", Boxes), picture.layers("data", Points)[0]
    assert points.x[points.ids.tolist().index(row)] == box.x1
    assert np.sign(product) == {"up": 1, "down": -1, "neither": 0}[finding]
    assert abs(product - (box.x1 - box.x0) * (box.y1 - box.y0)) <= 0.01 * np.ptp(picture.X) * np.ptp(
        picture.y
    )
    (cells,) = [line for line in board_of(picture, "sheet").splitlines() if line.startswith(f"{row:g}\t")]
    _, x, y, dx, dy, written, square = numbers_in(cells)
    x_mean, y_mean = numbers_in(plain(picture.scene.formulas[0]))
    assert dx.shows(x - x_mean, 1e-12 * abs(x)) and dy.shows(y - y_mean, 1e-12 * abs(y))
    assert written == product and abs(written - dx * dy) <= 1.001 * written.slack
    assert abs(square - dx * dx) <= 1.001 * square.slack


@claim("basics.hand.end")
def sums_of_sheet(picture, sxy, sxx, slope):
    steps = range(1, len(picture.y) + 1)
    lines = {line for step in steps for line in board_of(picture.at(step=step), "sheet").splitlines()}
    rows = np.array([cells for cells in map(numbers_in, lines) if len(cells) == 7])
    assert len(rows) == len(picture.y) and np.allclose(rows[:, -2:].sum(axis=0), [sxy, sxx], rtol=1e-12)
    assert slope.shows(sxy / sxx) and slope.shows(slope_of(*picture.layers("data", Line)), 1e-12)


def least_absolute_loss(x, y):
    """By the dual linear programme, which shares nothing with our search through pairs."""
    return -linprog(-(y - y.mean()), A_eq=[np.ones(len(x)), x - x.mean()], b_eq=[0, 0], bounds=(-1, 1)).fun


@claim(*(f"basics.absolute.moved.{name}" for name in ("squared", "absolute", "alike", "neither")))
def moved_by_outlier(picture, finding, squared, absolute):
    (x,), y = picture.X.T, picture.y
    ends, noise = np.array([x[:-1].min(), x[:-1].max()]), 1e-9 * np.ptp(y)
    for shift, color in ((squared, "fit"), (absolute, "residual")):
        before, after = picture.layers("data", Line, color=color)
        assert shift.shows(np.abs(height_at(after, ends) - height_at(before, ends)).max(), noise)
    assert np.isclose(np.abs(y - height_at(after, x)).sum(), least_absolute_loss(x, y))
    assert {
        "squared": squared > 1.49 * absolute,
        "absolute": absolute > 1.49 * squared,
        "alike": max(squared, absolute) < 1.51 * min(squared, absolute),
        "neither": max(squared, absolute) < 0.051 * y[:-1].std(),
    }[finding]


@claim("basics.samples.caught", "basics.samples.missed")
def interval(picture, finding, number, slope, low, high, truth):
    (points,), (_, true_line, line) = picture.layers("data", Points), picture.layers("data", Line)
    assert slope.shows(np.cov(points.x, points.y)[0, 1] / points.x.var(ddof=1), 1e-9) and slope.shows(
        slope_of(line), 1e-9
    )
    assert truth.shows(slope_of(true_line), 1e-9) and (low < truth < high) == (finding == "caught")
    holding, missing = picture.layers("intervals", Segments)
    own = holding if finding == "caught" else missing
    assert low.shows(own.x0[own.y0 == number][0]) and high.shows(own.x1[own.y0 == number][0])
    assert numbers_in(picture.stat("caught")) == [np.count_nonzero(holding.opacity), number]
    assert picture.layers("histogram", Boxes)[0].y1.sum() == number


no_claim(*(f"fit.derivation.lines.{name}" for name in ("sum", "vectors", "gradient")))


def derived_numbers(picture, line):
    """Those of one line of the derivation, each with the sign that stands before it."""
    text = re.split(r"\d\.\u2002", board_of(picture, "work"))[line].split("\n", 1)[1]
    return numbers_in(re.sub("− (?=\\d)", "−", text))


@claim("fit.derivation.lines.expand")
def expanded(picture):
    (x,), y = picture.X.T, picture.y
    sums = [len(x), 2 * x.sum(), x @ x, -2 * y.sum(), -2 * x @ y, y @ y]
    assert np.allclose(derived_numbers(picture, 3), sums, rtol=1e-3, atol=1e-9 * (y @ y))


@claim("fit.derivation.lines.zero")
def halved(picture):
    m, x, _, xx, y, xy = derived_numbers(picture, 5)
    assert np.allclose(derived_numbers(picture, 4), 2 * np.array([m, x, -y, x, xx, -xy]), rtol=1e-14)


@claim("fit.derivation.lines.solve", "fit.derivation.too_few_digits")
def solved(picture):
    m, x, _, xx, y, xy = (Fraction(repr(float(value))) for value in derived_numbers(picture, 5))
    intercept, slope = derived_numbers(picture, 6)
    determinant = m * xx - x * x
    checks = bool(determinant) and (
        intercept.shows(float((xx * y - x * xy) / determinant))
        and slope.shows(float((m * xy - x * y) / determinant))
    )
    assert checks != ("too few" in picture.caption)


no_claim("descent.procedure.captions.gradient")


def distances_of(picture):
    """The results of step 2, and the threshold of step 3."""
    lines = board_of(picture, "steps").splitlines()
    return [numbers_in(line)[-1] for line in lines if re.match(r"[\d.].* × ", line)], picture.value("epsilon")


@claim("descent.procedure.captions.distance")
def arrow(picture):
    (move,), (across, up) = picture.layers("map", Segments), distances_of(picture)[0]
    noise = 1e-12 * (abs(move.x0) + abs(move.y0))
    assert across.shows(move.x0 - move.x1, noise) and up.shows(move.y0 - move.y1, noise)


@claim("descent.procedure.captions.update")
def updated(picture):
    path, step = picture.layers("map", Line, upto="step")[0], picture.positions["step"]
    across, up = (numbers_in(line)[-1] for line in board_of(picture, "steps").splitlines() if "←" in line)
    assert across.shows(path.x[step], 1e-9) and up.shows(path.y[step], 1e-9)


@claim(
    "descent.procedure.captions.test",
    *(f"descent.procedure.ends.{name}" for name in ("converged", "stalled", "max_steps", "diverged")),
)
def stopping(picture, finding, steps):
    distances, threshold = distances_of(picture)
    assert (np.abs(distances).max() < threshold) == (finding in ("converged", "stalled"))
    assert finding == "test" or steps == picture.positions["step"] // 4
    if finding == "stalled":
        assert picture.stat("loss") > picture.stat("least")
    if finding == "diverged":
        assert picture.stat("loss") > picture.at(step=picture.positions["step"] - 4).stat("loss")


def where_it_ends(picture, panel, theta):
    """The height of the last point of the path, and whether the drawn loss is higher on both sides of it."""
    curve, path = picture.layers(panel, Line)
    assert theta.shows(path.x[-1])
    before, here, after = np.interp(path.x[-1] + np.array([-0.1, 0, 0.1]), curve.x, curve.y)
    return path.y[-1], before > here < after


@claim(*(f"descent.valleys.wave_ends.{name}" for name in ("lowest", "false_valley", "moving")))
def wave_ends(picture, finding, theta):
    height, is_valley = where_it_ends(picture, "wave", theta)
    assert (height < 1e-3, is_valley) == (finding == "lowest", finding != "moving")


@claim("descent.valleys.line_ends.lowest")
def line_ends(picture, theta):
    assert where_it_ends(picture, "line", theta)[0] < 1e-3


@claim(*(f"descent.cost.prefer.{name}" for name in ("normal", "descent", "only_descent")))
def cheaper(picture, finding, features):
    normal, descent = picture.layers("time", Points)
    table, laptop = picture.layers("memory", Points)[0].y, picture.layers("memory", Rule, axis="y")[0].at
    assert features == normal.x and (table > laptop) == (finding == "only_descent")
    assert finding == "only_descent" or (normal.y <= descent.y) == (finding == "normal")


@claim(*(f"overfitting.bias.verdicts.{name}" for name in ("best", "close", "too_simple", "too_flexible")))
def by_validation(picture, finding, degree, error, best, least):
    errors = [picture.at(degree=position).stat("validation") for position in range(12)]
    (mark,) = picture.layers("errors", Rule, color="test")
    assert error == errors[int(degree) - 1] and errors[mark.at - 1] == min(errors)
    if finding == "best":
        assert degree == mark.at
        return
    assert (best, least) == (mark.at, min(errors))
    assert error <= 1.101 * least if finding == "close" else error > 1.099 * least
    assert finding == "close" or (degree < best) == (finding == "too_simple")
