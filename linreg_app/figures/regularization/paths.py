"""Coefficient paths over log α, with bars, and the order in which features enter the lasso."""

from collections.abc import Sequence

import numpy as np

from linreg_app.figures.axes import Axis, plane, shorten, span_of, width_of
from linreg_app.figures.bars import MOST_NAMED, bars_panel, largest
from linreg_app.figures.layers import By, Labels, Layer, Line, Points, Rule, series_color
from linreg_app.figures.markup import line, table, tint
from linreg_app.figures.numbers import UNDEFINED, fixed, number
from linreg_app.figures.scene import Board, Panel, Scene, Stat
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts
from linreg_core import sklearn_alpha
from linreg_core.arrays import Array, Indices
from linreg_core.teaching.penalties import PENALTIES, Comparison

_MOST_LISTED = 14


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
        np.abs(found.lasso.scaled_coefs).mean(axis=0) + 1e-9 * np.abs(found.paths["ridge"].scaled_coefs[0])
    )


def path_panel(
    t: Texts, names: Sequence[str], found: Comparison, penalty: str, *, small: bool = False
) -> Panel:
    coefs, named = found.paths[penalty].scaled_coefs, named_features(found)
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
    unit = t("regularization.scaled" if found.standardize and not small else "regularization.coefficient")
    figure = plane(
        alpha_axis(alphas, 0.06 + 0.024 * max(map(width_of, labels))), Axis(unit, _coef_span(found))
    )
    title = t(f"regularization.{penalty}")
    return Panel(figure, layers, t("regularization.path_alt", penalty=title), title)


def zero_stats(t: Texts, found: Comparison) -> list[Stat]:
    total = found.lasso.coefs.shape[1]
    return [
        Stat(
            t("regularization.zeros", penalty=t(f"regularization.{name}_short")),
            by_alpha([f"{zeros} / {total}" for zeros in found.zeros(name)]),
        )
        for name in PENALTIES
    ]


def score_table(t: Texts, found: Comparison) -> By:
    """Each penalty's α, both R², the intercept, and scikit-learn's α for the same fit."""
    rows = {
        "α": [[number(alpha) for alpha in found.alphas[name].tolist()] for name in PENALTIES],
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
                else number(sklearn_alpha(name, alpha, found.rows.train.rows))
                for alpha in found.alphas[name].tolist()
            ]
            for name in PENALTIES
        ],
    }
    header = ["", *(t(f"regularization.{name}_short") for name in PENALTIES)]
    return by_alpha(
        [
            table(header, [[label, ridge[i], lasso[i]] for label, (ridge, lasso) in rows.items()])
            for i in range(len(found.lasso.alphas))
        ]
    )


def paths_scene(t: Texts, data: Selection, found: Comparison) -> Scene:
    named = named_features(found)
    marks = None if data.truth is None else (t("regularization.truth"), (data.truth * found.scale)[named])
    panels = {name: path_panel(t, data.names, found, name) for name in PENALTIES}
    for name in PENALTIES:
        panels[f"{name}_bars"] = bars_panel(
            [data.names[i] for i in named],
            found.paths[name].scaled_coefs[:, named],
            "alpha",
            alt=t("regularization.bars_alt", penalty=t(f"regularization.{name}")),
            title="",
            span=_coef_span(found),
            marks=marks,
            zero_name=t("regularization.exactly_zero"),
        )
    total = len(data.names)
    slip = t("regularization.intercept_note") if found.penalize_intercept else ""
    captions = [
        t.join(
            t(
                "regularization.paths.caption" if zeros else "regularization.paths.no_zeros",
                zeros=zeros,
                total=total,
            ),
            slip or (survivors if zeros else ""),
        )
        for zeros, survivors in zip(found.zeros("lasso"), _survivors(t, data, found), strict=True)
    ]
    return Scene(
        panels,
        by_alpha(captions),
        zero_stats(t, found),
        [score_table(t, found)],
        hint=t("regularization.most_named", named=MOST_NAMED, total=total) if total > MOST_NAMED else "",
        grid=["ridge lasso", "ridge_bars lasso_bars"],
        rows=(1.15, 1),
        lead="lasso",
    )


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
                [label, number(value, 3) if value else tint("muted", "0"), *truth]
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
    return span_of(0, *(path.scaled_coefs for path in found.paths.values()), pad=0.08)
