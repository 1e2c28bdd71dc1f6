"""The fourth chapter: more features, overfitting, and what to do about it."""

from dataclasses import replace

import numpy as np

from linreg_app.figures.numbers import fixed, number
from linreg_app.figures.showing import Showing
from linreg_app.texts import Texts
from linreg_app.ui import chosen, settings
from linreg_app.ui.course.stop import Finding, Stop, houses, view_named
from linreg_app.ui.lessons import bias_variance, fit, overfitting, penalizing, regularization
from linreg_core.teaching import tasks
from linreg_core.teaching.penalties import PENALTIES

_HIGH_DEGREE = 12


def _best_second(t: Texts) -> str:
    return max(chosen.other_features(), key=lambda name: houses(t, "bedrooms", name).fit.r2)


def _features_facts(t: Texts) -> Finding:
    alone, held = houses(t, "bedrooms").fit.coef[0], houses(t, "bedrooms", "area").fit.coef[0]
    return Finding(tasks.trend(alone, held), {"alone": number(alone, 2), "held": number(held)})


def _check_features(t: Texts) -> Finding:
    now, best = (
        houses(t, "bedrooms", name).fit.r2
        for name in (fit.SECOND.among(chosen.other_features()), _best_second(t))
    )
    return Finding(tasks.aim(now, best), {"now": fixed(now)})


def _overfit_facts(t: Texts) -> Finding:
    fits = overfitting.current(t).found.fits
    trends = (tasks.trend(*r2[[0, _HIGH_DEGREE - 1], 0]) for r2 in (fits.train_r2, fits.validation_r2))
    return Finding("_".join(trends), {"high": _HIGH_DEGREE})


def _check_overfit(t: Texts) -> Finding:
    now = overfitting.current(t)
    train, held = (
        float(r2[now.degree.position, 0]) for r2 in (now.found.fits.train_r2, now.found.fits.validation_r2)
    )
    return Finding(
        tasks.below(held, 0), {"degree": int(now.degree.value), "train": fixed(train), "held": fixed(held)}
    )


def _solve_overfit(t: Texts) -> None:
    overfitting.DEGREE.set(str(1 + np.argmax(overfitting.current(t).found.fits.validation_r2[:, 0] < 0)))


def _validate_facts(t: Texts) -> Finding:
    folds = bias_variance.trial(t).folds
    best = folds.best_degree
    fields = {"best": best, "test": number(folds.test_mse[best - 1])}
    return Finding("low" if best <= 3 else "middle" if best <= 8 else "high", fields)


def _check_validate(t: Texts) -> Finding:
    folds, degree = bias_variance.trial(t).folds, round(bias_variance.DEGREE.get())
    verdict = folds.verdict(degree)
    fields = {"degree": degree, "now": number(folds.validation_mse[degree - 1])}
    return Finding(tasks.DONE if verdict == "best" else verdict, fields)


def _features_kept(t: Texts) -> dict[str, np.ndarray]:
    """For each penalty, how many coefficients are not 0 at each α."""
    found, _ = penalizing.current(t)
    return {name: np.count_nonzero(found.paths[name].coefs, axis=1) for name in PENALTIES}


def _penalty_facts(t: Texts) -> Finding:
    selecting = [name for name, kept in _features_kept(t).items() if kept.min() < kept.max()]
    last = chosen.all_features(t).names[penalizing.current(t)[0].lasso.entry_order[0]]
    return Finding(selecting[0] if len(selecting) == 1 else "both", {"last": last})


def _check_penalty(t: Texts) -> Finding:
    kept = {name: int(counts[penalizing.current(t)[1]]) for name, counts in _features_kept(t).items()}
    return Finding(tasks.aim(kept["lasso"], 1), kept)


def _solve_penalty(t: Texts) -> None:
    alphas = penalizing.current(t)[0].alphas["ridge"]
    penalizing.ALPHA.set(settings.spell(alphas[np.argmax(_features_kept(t)["lasso"] == 1)]))


_BARE = Showing(caption=False, formulas=False, hint=False)
STOPS = (
    Stop(
        "features",
        view_named(fit.VIEWS, "plane"),
        {"x": "bedrooms", "second": "lot"},
        replace(_BARE, formulas=True),
        ("rises", "stays", "falls"),
        _features_facts,
        _check_features,
        lambda t: fit.SECOND.set(_best_second(t)),
    ),
    Stop(
        "overfit",
        view_named(overfitting.VIEWS, "degree"),
        {"degree": "1"},
        replace(_BARE, controls=("degree",), stats=("train", "validation")),
        ("rises_rises", "rises_falls", "falls_falls"),
        _overfit_facts,
        _check_overfit,
        _solve_overfit,
        answers=("scores",),
    ),
    Stop(
        "validate",
        bias_variance.VIEW,
        {"degree": "4", "draw": "7"},
        replace(_BARE, controls=("degree", "step"), stats=("training", "validation"), answers=False),
        ("low", "middle", "high"),
        _validate_facts,
        _check_validate,
        lambda t: bias_variance.DEGREE.set(str(bias_variance.trial(t).folds.best_degree)),
        answers=("errors",),
    ),
    Stop(
        "penalty",
        view_named(regularization.VIEWS, "paths"),
        {"all_rows": "1", "alpha": "0.001"},
        replace(_BARE, controls=("alpha",), stats=(), panels=("bars",)),
        ("ridge", "lasso", "both"),
        _penalty_facts,
        _check_penalty,
        _solve_penalty,
    ),
)
