"""What a cell looks like, before its column is known."""

import re

import numpy as np
import pyarrow as pa

from linreg_app.tables.reading.dates import date_form
from linreg_app.tables.reading.numbers import number_form
from linreg_app.tables.reading.shapes import Shapes
from linreg_app.tables.reading.vocabulary import CURRENCY, MISSING_VALUE

EMPTY, MISSING, TEXT, DATE, NUMBER, MEASURE = range(6)  # a measure is a number with a unit
_CURRENCY = re.compile(f"|{CURRENCY}")


def look_of(shape: str) -> int:
    if not shape:
        return EMPTY
    if MISSING_VALUE.fullmatch(shape):
        return MISSING
    if "9" not in shape and "0" not in shape:
        return TEXT
    if form := number_form(shape):
        return NUMBER if _CURRENCY.fullmatch(form.unit) else MEASURE
    return DATE if date_form(shape) else TEXT


def looks(cells: pa.Array) -> np.ndarray:
    return Shapes(cells).each_cell(look_of, np.int8)


def is_filled(cells: pa.Array) -> np.ndarray:
    return cells.is_valid().to_numpy(zero_copy_only=False)


def where(mask: pa.Array) -> np.ndarray:
    """The positions at which an Arrow mask is true."""
    return np.flatnonzero(mask.fill_null(False).to_numpy(zero_copy_only=False))
