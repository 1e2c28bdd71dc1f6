"""Columns that name the rows rather than measure them."""

import re

import numpy as np
import pandas as pd

# Names that settle it, and names that do so only over distinct whole numbers.
ID_NAME = re.compile(
    r"(?i:(?:^|[\W_])(?:id|uuid|guid)$|^id[\W_])|[a-z]I[dD]$"
    r"|[^\x00-\x7f](?i:id)$|序号|编号|学号|工号|单号|行号|身份证"
)
_COUNTER_NAME = re.compile(
    r"(?i)^(?:#|№|n[or°º]\.?|s\.? ?no\.?|s/n|idx|index|obs\.?|observation|row|row[ ._]?names?|case|record"
    r"|serial|key|subject|participant|patient|respondent|sample|lfd\.? nr\.?)$"
    r"|[\W_](?:no|nr|number|code)\.?$|代码|编码"
)


def is_identifier(column: pd.Series, is_unnamed_first: bool) -> bool:
    name, kind = str(column.name), column.dtype.kind
    is_named = bool(ID_NAME.search(name))
    if kind == "M" or (kind == "f" and not (is_named or is_unnamed_first or _COUNTER_NAME.search(name))):
        return False
    if kind == "f" and (column % 1).any():
        return False
    if is_named or not column.iloc[:300].dropna().is_unique or not (known := column.dropna()).is_unique:
        return is_named
    if kind != "f" or is_unnamed_first:
        return len(known) > 2 if kind != "f" else not column.between(1800, 2100).all()
    # A "room number" counts rows only when it runs on without a gap.
    return bool(column.is_monotonic_increasing or known.min() >= 1000 or np.ptp(known) < len(column))
