"""What the captions of the descent and learning-rate pages claim."""

import re

import numpy as np

from linreg_app.figures.layers import Line, Points
from linreg_app.ui.lessons import descent, learning_rate
from tests.support.claims import claim, no_claim, sweep
from tests.support.pictures import Printed, numbers_in, plain

TYPED = {"data": "typed", "xs": "1_2_3", "ys": "2_4_7"}
# The second lies along the valley, where a diverging run first falls. The third is the minimum.
STARTS = [{"start": start} for start in ("0.3_-0.9", "-0.76684_0.22362", "0_0")]
RAW = [{"data": name, "standardize": 0} for name in ("engel", "galton")]
sweep(
    "descent",
    descent.VIEWS,
    surface=[
        *(start | {"rate": rate, "step": 7} for start in STARTS for rate in (0.5, 1.03)),
        *RAW,
        TYPED | {"lr": 0.01, "theta": "0_0", "step": 1},
        {"data": "engel", "standardize": 1, "lr": 2},
        {"tol": 0.001},
        {"lr": 50},
    ],
    course=[{"rate1": rate, "step": 3} for rate in (0.01, 0.75, 0.123)],
    race=[*STARTS, *RAW, {"step": 20}],
    many=[{"data": "diabetes", "standardize": 0, "step": 9}, {"rate": 0.3, "step": "end"}],
)
sweep(
    "learning_rate",
    learning_rate.VIEWS,
    compare=[
        *STARTS,
        *RAW,
        {"data": "engel", "standardize": 1, "lr": 2},
        TYPED | {"lr": 0.01, "theta": "0_0"},
    ],
    steps=[*STARTS, {"lr": 7}],
    parabola=[TYPED | {"lr": 0.1, "from_slope": 0, "step": 2}],
)


def drawn_run(picture):
    """The user's path, as rows of θ, and J along it."""
    for panel in ("parabola", "picture"):
        if panel in picture.scene.panels:
            (hops,) = picture.layers(panel, Line, color="user")
            if picture.scene.panels[panel].figure.equal:
                return np.column_stack([hops.x, hops.y]), hops.x**2 + hops.y**2
            return hops.x[:, None], hops.y
    trail = picture.layers("yours" if "yours" in picture.scene.panels else "map", Line, color="user")[-1]
    path = np.column_stack([trail.x, trail.y])
    if "curve" in picture.scene.panels:
        return path, picture.layers("curve", Line, color="user")[0].y
    X = design(picture)
    return path, np.mean((path @ X.T - picture.y) ** 2, axis=1) / 2


def design(picture):
    X = picture.X
    if "parabola" in picture.scene.panels:
        return X - X.mean()
    X = (X - X.mean(axis=0)) / X.std(axis=0) if picture.control("standardize").value else X
    return np.column_stack([np.ones(len(X)), X])


def curvatures(picture):
    """Falling, with their directions as rows."""
    if "curvatures" not in picture.cache:
        _, sizes, axes = np.linalg.svd(design(picture), full_matrices=False)
        picture.cache["curvatures"] = sizes**2 / len(picture.y), axes
    return picture.cache["curvatures"]


def least_loss(picture):
    centred = picture.X - picture.X.mean(axis=0)
    return np.var(picture.y - centred @ np.linalg.lstsq(centred, picture.y)[0]) / 2


def errors(picture):
    """θ − θ* along the drawn path, for as long as it moves and rounding is small beside it."""
    panel = next(name for name in ("parabola", "yours", "map") if name in picture.scene.panels)
    (bottom,), path = picture.layers(panel, Points, shape="cross"), drawn_run(picture)[0]
    away = path - [bottom.x, bottom.y][: path.shape[1]]
    moving = np.r_[True, np.diff(path, axis=0).any(axis=1)]
    return away[
        np.minimum.accumulate(moving & (np.linalg.norm(away, axis=1) > 1e-7 * np.abs(path[:2]).max()))
    ]


def jumps(picture):
    """The ratios of successive errors across the valley."""
    away = errors(picture)
    across = away @ curvatures(picture)[1][0]
    across = across[np.abs(across) > 1e-6 * np.linalg.norm(away, axis=1).max(initial=0)]
    return across[1:] / across[:-1]


def noise(picture):
    return 1e-14 * picture.y.var()


no_claim("descent.underway.start", "descent.race.ready", "descent.remedy.hurry")


@claim(*(f"descent.underway.{name}" for name in ("flatter", "steeper", "higher", "endless")))
def one_step(picture, finding):
    (path, losses), step = drawn_run(picture), picture.positions["step"]
    if finding == "endless":
        assert np.allclose(jumps(picture), -1)
        return
    assert losses[step] > losses[step - 1] if finding == "higher" else losses[step] <= losses[step - 1]
    if picture.X.shape[1] == 1:  # with more features, only the path's shadow is drawn
        this, following = np.linalg.norm(np.diff(path[step - 1 : step + 2], axis=0), axis=1)
        assert following <= this * (1 + 1e-6) if finding == "flatter" else following > this


@claim(*(f"descent.ending.{name}" for name in ("converged", "near", "stalled", "max_steps", "diverged")))
def ending(picture, finding, steps, tol, loss, least, rate, limit):
    (path, losses), floor = drawn_run(picture), least_loss(picture)
    assert steps == len(losses) - 1 and loss.shows(losses[-1], noise(picture))
    assert least is None or least.shows(floor, noise(picture))
    if picture.settings.keys() <= {"data", "x", "y"} and picture.X.shape[1] == 1:
        assert finding != "near", "the usual ε settles every digit shown"
    if finding == "diverged":
        assert rate == picture.value("rate") and rate > limit and limit.shows(2 / curvatures(picture)[0][0])
        return
    assert finding == "max_steps" or has_arrived(picture, losses) == (finding != "stalled")
    if picture.X.shape[1] == 1:
        X = design(picture)
        following = picture.value("rate") * X.T @ (X @ path[-1] - picture.y) / len(X)
        assert (np.abs(following).max() < tol) == (finding != "max_steps")
    if finding == "converged":
        assert loss == picture.stat("least")
    if finding == "converged" and picture.X.shape[1] == 1:
        intercept, slope = numbers_in(plain(picture.get(picture.scene.panels["model"].title)))
        best = np.polyfit(picture.X[:, 0], picture.y, 1)
        assert slope.shows(abs(best[0]), 1e-12) and intercept.shows(best[1], 1e-12)


@claim("descent.remedy.ravine", "descent.remedy.collinear")
def narrow_valley(picture, finding):
    sizes = curvatures(picture)[0]
    assert sizes[0] > 100 * sizes[-1] and picture.control("standardize").value == (finding == "collinear")


@claim("descent.course.ask")
def not_given_away(picture, step):
    rows = plain(picture.get(picture.scene.panels["table"].content)).strip().splitlines()
    assert step == picture.positions["step"] + 1 == len(rows) - 1


@claim("descent.course.factor")
def factor(picture, factor):
    path = drawn_run(picture)[0]
    assert np.allclose(path[1:], factor * path[:-1], rtol=1e-9, atol=1e-14)


FACTORS = {
    "direct": (-0.01, 0.01),
    "crawling": (0.95, 1),
    "smooth": (0, 0.97),
    "zigzag": (-0.9999, 0),
    "endless": (-1 - 1e-9, -1 + 1e-9),
    "diverging": (-np.inf, -1),
}


@claim(*(f"descent.course.findings.{name}" for name in FACTORS))
def worked_example(picture, finding):
    path, (low, high) = drawn_run(picture)[0], FACTORS[finding]
    assert low < path[1, 0] / path[0, 0] < high


@claim("descent.race.lead")
def leader(picture, name, batch, minibatch, stochastic):
    names = [line.name for line in picture.layers("map", Line, upto="step")]
    step, curves = picture.positions["step"], picture.layers("curve", Line, upto="step")
    assert curves[names.index(name)].y[step] == min(curve.y[step] for curve in curves)
    passes = curves[0].x[step]
    assert batch == int(passes) and stochastic <= passes * len(picture.y)


@claim("descent.race.diverged")
def too_big(picture, names):
    drawn = zip(
        picture.layers("map", Line, upto="step"), picture.layers("curve", Line, upto="step"), strict=True
    )
    for path, curve in drawn:
        if path.name in names.split(", "):
            assert curve.y[-1] > curve.y.min() or picture.value("rate") > 2 / curvatures(picture)[0][0]


@claim("descent.scaling.caption")
def standardizing(picture, ratio, raw, scaled):
    X = np.column_stack([np.ones(len(picture.y)), picture.X])
    assert ratio.shows(np.linalg.cond(X) ** 2)
    steps = np.array([numbers_in(label)[0] for label in picture.control("step").labels])
    for name, needed in (("raw", raw), ("scaled", scaled)):
        (path,), (bottom,) = (
            picture.layers(name, Line, color="user"),
            picture.layers(name, Points, shape="cross"),
        )
        left = np.hypot(path.x - bottom.x, path.y - bottom.y)
        assert left[steps >= 1.01 * needed].max() <= 1e-6 * left[0]
    ends = {picture.get(picture.scene.panels[name].note) for name in ("raw", "scaled")}
    assert {*map(plain, ends)} == {plain(picture.scene.formulas[-1])}


@claim(*(f"learning_rate.behaviour.{name}" for name in FACTORS))
def behaviour(picture, finding, gain):
    distances, losses = np.linalg.norm(errors(picture), axis=1), drawn_run(picture)[1]
    left = distances[1:] / distances[:-1]
    if finding != "diverging":
        assert (np.diff(losses) <= 1e-9 * losses[0] + noise(picture)).all()
    if gain is not None:
        assert gain.shows(picture.value("rate") * curvatures(picture)[0][-1], 1e-9)
        assert (left <= 1 - gain + gain.slack + 1e-6).all() and (gain <= 0.04 or finding == "smooth")
    elif finding == "direct":
        assert (left < 0.01).all()
    else:
        low, high = FACTORS[finding]
        assert ((low - 1e-6 < jumps(picture)) & (jumps(picture) < high + 1e-6)).all()


OUTCOMES = ("arrived", "underway", "ravine", "rose", "fell_then_rose", "not_yet_risen")


def has_arrived(picture, losses):
    return losses[-1] - least_loss(picture) <= max(0.01 * least_loss(picture), 1e-4 * picture.y.var())


@claim(*(f"learning_rate.outcome.{name}" for name in OUTCOMES))
def outcome(picture, finding, steps, first, lowest, last, least):
    losses = drawn_run(picture)[1]
    for text, value in (
        (first, losses[0]),
        (lowest, losses.min()),
        (last, losses[-1]),
        (least, least_loss(picture)),
    ):
        assert text is None or text.shows(value, noise(picture) + 1e-9 * value)
    assert steps in (None, len(losses) - 1)
    if finding in OUTCOMES[:3]:
        assert has_arrived(picture, losses) == (finding == "arrived")
        assert finding != "ravine" or not picture.control("standardize").value
    elif finding == "rose":
        assert last > first and (np.diff(losses) >= -1e-9 * losses[1:]).all()
    elif finding == "fell_then_rose":
        assert lowest <= first and lowest < last
    else:
        assert losses[-1] <= 1.01 * losses.min() + noise(picture)
    if "right" in picture.scene.panels and picture.positions["rate"] == 0:
        three_rates(picture)


def three_rates(picture):
    for name, curve in zip(("small", "right", "big"), picture.layers("curve", Line, width=1.5), strict=True):
        panel = picture.scene.panels[name]
        assert Printed(re.search(r"J = (.*?)[.,](?: |$)", panel.note)[1]).shows(curve.y[-1], noise(picture))
        assert name == "big" or ("About right" in panel.title) == has_arrived(picture, curve.y)
        assert not panel.note.startswith("Up") or curve.y[-1] > curve.y[0]
