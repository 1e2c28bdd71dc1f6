"""Dragging, adding and removing points. Edits go to a copy, which the other pages see too."""

from dataclasses import replace

from linreg_app.figures.scatter import is_editable
from linreg_app.figures.scene import Gesture
from linreg_app.figures.variables import MOST_DRAWN, Selection
from linreg_app.tables.dataset import Dataset
from linreg_app.texts import Texts
from linreg_app.ui import chosen, language


def _edit(gesture: Gesture) -> None:
    pair, columns = chosen.pair(language.texts(), varying=False), chosen.columns()
    if not is_editable(pair) or (gesture.name != "add_point" and not 0 <= gesture.index < pair.rows):
        return
    data = chosen.dataset()
    row = int(pair.row_numbers[gesture.index])
    if gesture.name == "move_point":
        data = data.with_row(row, columns, (gesture.x, gesture.y))
    elif gesture.name == "add_point" and pair.rows < MOST_DRAWN:
        data = data.with_row(None, columns, (gesture.x, gesture.y))
    elif gesture.name == "remove_point" and pair.rows > 2:
        data = data.without_row(row)
    else:
        return
    chosen.keep_edit(_with_still_axes(data, columns, pair))


def _with_still_axes(data: Dataset, columns: tuple[str, str], before: Selection) -> Dataset:
    return replace(data, spans={**data.spans, columns[0]: before.x.span, columns[1]: before.y.span})


GESTURES = {
    "move_point": _edit,
    "add_point": _edit,
    "remove_point": _edit,
    "reset_points": lambda _: chosen.drop_edits(),
}


def hint(t: Texts, pair: Selection) -> str:
    return t.join(t("app.points.hint" if is_editable(pair) else "app.points.too_many"), pair.remarks(t))
