"""The first view of a model: its equation, read-outs, coefficients and fit."""

import numpy as np

from linreg_app.figures.equations import rounded
from linreg_app.figures.markup import Html, join, table, tag, tint
from linreg_app.figures.model.study import Study
from linreg_app.figures.model.summary import summary_panels
from linreg_app.figures.numbers import count, fixed, number, p_value, signed
from linreg_app.figures.scene import Board, Scene, Stat
from linreg_app.reporting import remarks, sheets, verdicts
from linreg_core.stats.penalized import Penalized

MOST_IN_EQUATION = 12
_PENDING = "…"


def summary_scene(study: Study, *, complete: bool = True) -> Scene:
    """Until it is `complete`, it does without the held-out error and the checks, which take longest."""
    terms, notes = len(study.names), remarks.notes(study)
    parts = [table(*sheets.coefficient_cells(study)), sheets.bullets(notes, "lx-notes")]
    panels = summary_panels(study)
    grid: tuple[str, ...] = ("table fit",)
    columns, rows = (8.0, 5.0), (1.0, 1.0)
    if terms > 10:
        del panels["fit"]
        parts.reverse()  # under a long table the notes would be out of sight
        grid = ("table coefficients",)
    elif terms > 2:
        grid, rows = ("table coefficients", "table fit"), (terms + 3.0, 10.0)
    elif terms:
        grid, columns, rows = (
            ("table table", "coefficients fit"),
            (1.0, 1.0),
            (terms + 3.0 + len(notes), 10.0),
        )
    warning = verdicts.warning(study) if complete else ""
    return Scene(
        {"table": Board(join(*parts)), **panels},
        join(
            remarks.headline(study, held_out=complete), *[" ", tint("user", f"▲ {warning}")] * bool(warning)
        ),
        stats(study, complete=complete),
        [equation(study, MOST_IN_EQUATION)],
        hint=study.drawn_remark(study.drawn) if "fit" in panels else "",
        grid=grid,
        columns=columns,
        rows=rows,
    )


def stats(study: Study, *, complete: bool = True) -> list[Stat]:
    t, model, covariance = study.t, study.model, study.fitted.covariance
    shown = [Stat(t(f"model.stat.{sheets.r2_key(study)}"), fixed(model.r2), "fit")]
    if isinstance(model, Penalized):
        shown += [
            Stat(t("model.stat.alpha"), number(model.alpha, 3)),
            Stat(t("model.stat.kept"), f"{len(model.active)} / {len(study.names)}"),
            Stat(t("model.stat.rmse"), number(model.rmse)),
        ]
    elif covariance:
        test = covariance.overall
        shown += [
            Stat(t("model.stat.adjusted_r2"), fixed(covariance.fit.adjusted_r2)),
            Stat(f"F({test.df}, {test.df_resid})", number(test.statistic)),
            Stat(t("model.stat.f_p"), p_value(test.p_value)),
        ]
    dropped = remarks.dropped_rows(study)
    return [
        *shown,
        Stat(t("model.stat.held_out_r2"), fixed(model.held_out.r2) if complete else _PENDING, "test"),
        Stat(
            t("model.stat.held_out_rmse"),
            number(sheets.shown_held_out_rmse(study)) if complete else _PENDING,
            "test",
        ),
        Stat(t("model.stat.rows"), count(study.design.rows)),
        Stat(t("model.stat.dropped"), count(dropped), "user" if dropped else "ink"),
    ]


def equation(study: Study, most: int | None = None) -> Html:
    model, design, active = study.model, study.design, study.model.active
    (theta,), (digits,) = study.fitted.memo(
        "equation", lambda: rounded(model.theta, design.moments, np.square(sheets.shown_rmse(study)))
    )
    terms = [
        f"{signed(theta[j + 1], digits)} · {study.name(design.columns[j], in_product=True)}"
        for j in active[:most]
    ]
    if len(terms) < len(active):
        terms.append(study.t("model.summary.more_terms", count=len(active) - len(terms)))
    first = number(theta[0], digits) if design.intercept or not terms else terms.pop(0).removeprefix("+ ")
    start = join(tint("fit", study.response), f" ≈ {first}")
    return tag("div", *(tag("span", part) for part in (start, *terms)), style="lx-equation")
