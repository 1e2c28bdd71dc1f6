"""Columns that name the rows rather than measure them."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables.reading.cells import TEXT, looks

# Names that settle it, and names that do so only over distinct whole numbers.
ID_NAME = re.compile(
    r"(?i:(?:^|[\W_])(?:id|uuid|guid)$|^id[\W_])|[a-z]I[dD]$"
    r"|[^\x00-\x7f](?i:id)$|序号|编号|学号|工号|单号|行号|身份证"
)
_COUNTER_NAME = re.compile(
    r"^(?:#|№|n[or°º]\.?|s\.? ?no\.?|s/n|idx|index|obs\.?|observation|row|row[ ._]?names?|case|record"
    r"|serial|key|subject|participant|patient|respondent|sample|lfd\.? nr\.?)$"
    r"|[\W_](?:no|nr|number|code)\.?$|代码|编码",
    re.IGNORECASE,
)
_SAMPLE = 1000


def are_row_labels(cells: pa.Array) -> bool:
    """Words, or whole numbers that count from the top as a data frame's rows do."""
    sample = cells[:_SAMPLE]
    if (looks(sample) == TEXT).all():
        return True
    return bool(pc.all(pc.ascii_is_decimal(sample)).as_py()) and any(
        len(label) < 4 for label in sample.drop_null().to_pylist()
    )


def is_identifier(column: pd.Series, is_unnamed_first: bool) -> bool:
    name = str(column.name)
    if column.dtype.kind == "M":
        return False
    if ID_NAME.search(name):
        return column.dtype.kind != "f" or _are_whole(column)
    if column.dtype.kind != "f":
        return column.count() > 2 and _are_distinct(column)
    if is_unnamed_first:
        return _are_whole(column) and _are_distinct(column) and not column.between(1800, 2100).all()
    # A "room number" counts rows only when it runs on without a gap.
    return (
        bool(_COUNTER_NAME.search(name))
        and _are_whole(column)
        and _are_distinct(column)
        and (column.is_monotonic_increasing or column.min() >= 1000 or np.ptp(column.dropna()) < len(column))
    )


def _are_whole(column: pd.Series) -> bool:
    return bool((column.dropna() % 1 == 0).all())


def _are_distinct(column: pd.Series) -> bool:
    return column[:_SAMPLE].dropna().is_unique and column.dropna().is_unique
