"""Coefficient paths over log α, with bars, and the order in which features enter the lasso."""

from collections.abc import Sequence

import numpy as np

from linreg_app.figures.axes import Axis, plane, round_steps, shorten, span_of, width_of
from linreg_app.figures.bars import MOST_NAMED, feature_axis, largest
from linreg_app.figures.layers import Boxes, By, Labels, Layer, Line, Points, Rule, series_color
from linreg_app.figures.markup import line, table, tint
from linreg_app.figures.numbers import UNDEFINED, fixed, number
from linreg_app.figures.scene import Board, Panel, Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core import sklearn_alpha
from linreg_core.arrays import Array, Indices
from linreg_core.teaching.penalties import PENALTIES, Comparison

_MOST_LISTED = 14
_COLORS = {"ridge": "data", "lasso": "user"}


def by_alpha(texts: Sequence[str]) -> By:
    return By("alpha", texts)


def alpha_axis(alphas: Array, room: float = 0.01) -> Axis:
    """`room` is the share of the axis left free on the left, for names."""
    low, high = alphas[[0, -1]]
    return Axis("α", (low * (low / high) ** room, high * (high / low) ** 0.015), log=True)


def alpha_marker(alphas: Array) -> Rule:
    return Rule("x", By("alpha", alphas), color="ink", dashed=False)


def named_features(found: Comparison) -> Indices:
    return largest(
        np.abs(found.standardized("lasso")).mean(axis=0) + 1e-9 * np.abs(found.standardized("ridge")[0])
    )


def path_panel(t: Texts, names: Sequence[str], found: Comparison, penalty: str) -> Panel:
    """Standardized even where the penalty is not: in their own units most would be too small to see."""
    coefs, named = found.standardized(penalty), named_features(found)
    alphas, colors = found.alphas[penalty], [series_color(i) for i in range(len(named))]
    labels = [shorten(names[i], 17) for i in named]
    layers: list[Layer] = [
        Line(alphas[[0, -1]], 0.0, color="muted", width=1),
        Line(alphas, np.delete(coefs, named, axis=1).T, color="muted", opacity=0.3, width=1),
        Line(alphas, coefs[:, named].T, color=colors, width=2),
        Labels(
            alphas[0],
            coefs[0, named],
            labels,
            color=colors,
            side="left",
            spread=True,
        ),
        alpha_marker(alphas),
        Points(By("alpha", alphas), By("alpha", coefs[:, named]), color=colors, size=3.5),
    ]
    figure = plane(alpha_axis(alphas, 0.06 + 0.024 * max(map(width_of, labels))), Axis("", _coef_span(found)))
    title = t(f"regularization.{penalty}")
    return Panel(
        figure,
        layers,
        t("regularization.path_alt", penalty=title),
        t("regularization.path_title", penalty=title),
    )


def zero_stats(t: Texts, found: Comparison) -> list[Stat]:
    total = int(found.varying.sum())
    return [
        Stat(
            t("regularization.zeros", penalty=t(f"regularization.{name}_short")),
            by_alpha([f"{zeros} / {total}" for zeros in found.zeros(name)]),
            name=f"{name}_zeros",
        )
        for name in PENALTIES
    ]


def score_table(t: Texts, found: Comparison) -> By:
    """Each penalty's α, both R², the intercept, and scikit-learn's α for the same fit."""
    rows = {
        "α": [[number(alpha, 10) for alpha in found.alphas[name].tolist()] for name in PENALTIES],
        t("overfitting.degree.train_r2"): [
            [fixed(r2) for r2 in found.r2(name, test=False).tolist()] for name in PENALTIES
        ],
        t("overfitting.degree.test_r2"): [
            [fixed(r2) for r2 in found.r2(name, test=True).tolist()] for name in PENALTIES
        ],
        t("fit.intercept"): [
            [number(value) for value in found.paths[name].intercepts.tolist()] for name in PENALTIES
        ],
        "scikit-learn α": [
            [
                UNDEFINED
                if found.penalize_intercept
                else number(sklearn_alpha(name, alpha, found.rows.train.rows), 10)
                for alpha in found.alphas[name].tolist()
            ]
            for name in PENALTIES
        ],
    }
    if not found.rows.test:
        del rows[t("overfitting.degree.test_r2")]
    header = ["", *(t(f"regularization.{name}_short") for name in PENALTIES)]
    return by_alpha(
        [
            table(header, [[label, ridge[i], lasso[i]] for label, (ridge, lasso) in rows.items()])
            for i in range(len(found.lasso.alphas))
        ]
    )


def paths_scene(t: Texts, data: Selection, found: Comparison) -> Scene:
    total = int(found.varying.sum())
    captions = [
        t.join(
            t(f"regularization.paths.{'zeros' if zeros else 'no_zeros'}", zeros=zeros, total=total),
            t(f"regularization.paths.{finding}", name=data.names[column]),
            t("regularization.intercept_note") if found.penalize_intercept else "",
        )
        for zeros, (finding, column) in zip(found.zeros("lasso"), found.ridge_findings(), strict=True)
    ]
    return Scene(
        {name: path_panel(t, data.names, found, name) for name in PENALTIES}
        | {"bars": _bars(t, data, found)},
        by_alpha(captions),
        zero_stats(t, found),
        [score_table(t, found)],
        hint=t("regularization.most_named", named=MOST_NAMED, total=total) if total > MOST_NAMED else "",
        grid=["ridge bars", "lasso bars"],
        columns=(1.15, 1),
        lead="lasso",
    )


def _bars(t: Texts, data: Selection, found: Comparison) -> Panel:
    """Two bars for each feature, and the coefficients as numbers in two columns at their right."""
    named = named_features(found)
    places, truth = np.arange(len(named), dtype=float), np.full(len(named), np.nan)
    layers: list[Layer] = [Rule("x", 0.0, color="muted", dashed=False, width=1)]
    if data.truth is not None:
        truth = (data.truth * found.rows.train.x_scale)[named]
    low, high = span_of(_coef_span(found), truth, pad=0)
    column = 0.5 * (high - low)
    for i, (name, color) in enumerate(_COLORS.items()):
        top, lengths = places + 0.36 * (i - 1), By("alpha", found.standardized(name)[:, named])
        numbers = [[*map(number, row)] for row in found.paths[name].coefs[:, named].tolist()]
        right = high + (i + 1) * column
        layers += [
            Boxes(
                0.0,
                top,
                lengths,
                top + 0.36,
                color=color,
                opacity=0.85,
                name=t(f"regularization.{name}_short"),
            ),
            Labels(right, places, By("alpha", numbers), color=color, side="left", halo=False, answer=True),
        ]
    if data.truth is not None:
        layers.append(
            Points(truth, places, shape="diamond", size=3.5, color="ink", name=t("regularization.truth"))
        )
    ticks = [(at, number(at)) for at in round_steps((low, high), 5).tolist() if low <= at <= high]
    across = Axis(t("regularization.scaled"), (low, high + 2 * column), ticks=ticks)
    figure = plane(across, feature_axis([shorten(data.names[i], 17) for i in named]))
    return Panel(figure, layers, t("regularization.bars_alt"), note=t("regularization.bars_note"))


def order_scene(t: Texts, data: Selection, found: Comparison) -> Scene:
    order, coefs = list(found.lasso.entry_order[:_MOST_LISTED]), found.lasso.coefs
    header = [t("regularization.order.feature"), t("regularization.order.own_units")]
    truths: list[list[str]] = [[] for _ in order]
    if data.truth is not None:
        header.append(t("regularization.truth"))
        truths = [[number(data.truth[i], 3)] for i in order]
    colors = {int(column): series_color(i) for i, column in enumerate(named_features(found))}
    labels = [
        line(f"{rank}. ", tint(colors.get(i, "muted"), data.names[i])) for rank, i in enumerate(order, 1)
    ]
    boards = [
        table(
            header,
            [
                [label, number(value) if value else tint("muted", "0"), *truth]
                for label, value, truth in zip(labels, row, truths, strict=True)
            ],
        )
        for row in coefs[:, order].tolist()
    ]
    return Scene(
        {
            "lasso": path_panel(t, data.names, found, "lasso"),
            "order": Board(by_alpha(boards), t("regularization.order.tab")),
        },
        by_alpha(_survivors(t, data, found)),
        zero_stats(t, found),
        [score_table(t, found)],
        columns=(3, 2),
    )


def _survivors(t: Texts, data: Selection, found: Comparison) -> list[str]:
    """For each α, a sentence that names the lasso's first features."""
    sentences, order, names = [], found.lasso.entry_order, data.names
    for row in (found.lasso.coefs != 0).tolist():
        kept = [names[i] for i in order if row[i]]
        listed = t.listed(kept[:4]) + ("…" if len(kept) > 4 else "")
        sentences.append(t("regularization.kept" if kept else "regularization.none_kept", names=listed))
    return sentences


def _coef_span(found: Comparison) -> tuple[float, float]:
    return span_of(0, *map(found.standardized, PENALTIES), pad=0.08)
