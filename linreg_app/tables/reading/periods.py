"""Years, quarters and months under one header, as statistics offices publish a series."""

import numpy as np

from linreg_app.tables.options import ReadOptions
from linreg_app.tables.questions import Choice, Question
from linreg_app.tables.reading.dates import date_form
from linreg_app.tables.reading.layout import Layout
from linreg_app.tables.reading.shapes import Shapes

_LONGEST_SERIES = 20_000  # rows


def ask_about_periods(layout: Layout, options: ReadOptions) -> list[Question]:
    """If the first column changes from one length of period to another for good, ask which is meant."""
    column, all_kept = layout.record.columns[0], (layout.record.first_row, True)
    if len(layout.rows) > _LONGEST_SERIES or all_kept in options.rows:
        return []
    periods = Shapes(layout.cells(column)).each_cell(_period, object)
    runs = np.split(np.arange(len(periods)), np.flatnonzero(periods[1:] != periods[:-1]) + 1)
    if not periods.all() or not 1 < len(runs) == len(set(periods)) or min(map(len, runs)) < 2:
        return []
    choices = [Choice("all_periods", ReadOptions(rows=(all_kept,)))]
    for run in sorted(runs, key=len, reverse=True):
        others = tuple((row + 1, False) for row in np.delete(layout.rows, run).tolist())
        fields = {"total": len(run)}
        choices.append(Choice(f"only_{periods[run[0]]}", ReadOptions(rows=others), fields=fields))
    return [Question("periods", tuple(choices), (column.name,))]


def _period(shape: str) -> str:
    parts = dict(date_form(shape, bare=True) or ())
    return next((part for part in ("day", "quarter", "month", "year") if part in parts), "")
