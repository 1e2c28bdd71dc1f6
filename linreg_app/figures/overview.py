"""The start page's picture: the chosen data and its line."""

from linreg_app.figures.axes import Span
from linreg_app.figures.numbers import count, fixed, signed
from linreg_app.figures.scatter import data_points, scatter_panel, straight_line
from linreg_app.figures.scene import Scene
from linreg_app.figures.variables import Selection
from linreg_app.texts import Texts


def overview_scene(t: Texts, pair: Selection, y_span: Span | None) -> Scene:
    fit = pair.fit
    line = straight_line(pair, fit.theta, color="fit", name=f"{t('start.line')}, R² = {fixed(fit.r2)}")
    slope = signed(fit.coef[0]).replace(" ", "")
    return Scene(
        {"data": scatter_panel(t, pair, [data_points(t, pair), line], y_span)},
        t(
            "start.caption" if pair.x.origin is None else "start.caption_dates",
            rows=count(pair.rows),
            x=pair.x.short,
            y=pair.y.short,
            slope=slope,
        ),
    )
