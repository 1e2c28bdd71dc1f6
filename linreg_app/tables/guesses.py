"""Which column is probably the target. This only sets a default."""

import re

import numpy as np
import pandas as pd

_TARGET = re.compile(
    r"^y\d?$|target|outcome|response|label|price|sales|revenue|gross|profit|salary|wage|quality|score|^mpg$|^medv$|^close$"
    r"|价格|房价|售价|销量|销售额|利润|工资|成绩|得分|收盘",
    re.IGNORECASE,
)
_PLAIN_TARGET = re.compile(r"y|target|sales|close|price|销售额|收盘价?", re.IGNORECASE)
_SIDE_COLUMN = re.compile(
    r"^Column \d+$|^(lat|lon|lng|long|t|time)$|latitude|longitude|uncertain|error|^unc$"
    r"|\b(year|month|day|code|zip)s?\b|年份|月份|代码|经度|纬度",
    re.IGNORECASE,
)


def likeliest_target(frame: pd.DataFrame) -> str:
    """A column named like a target; else the last measurement with few gaps, as in most files."""
    numbers = frame.select_dtypes("number").iloc[:200]

    def rank(name: str) -> tuple[bool, ...]:
        column = frame[name]
        return (
            column.dtype.kind == "f",
            not _SIDE_COLUMN.search(name),
            bool(_PLAIN_TARGET.fullmatch(name)),
            bool(_TARGET.search(name)),
            column.count() >= 0.9 * len(column),
            column.nunique() > min(10, len(column) // 3),
        )

    def is_derived(name: str) -> bool:
        """A square, a cube or a log of another column."""
        if name not in numbers:
            return False
        column, others = numbers[name].to_numpy(), numbers.drop(columns=name).to_numpy().T
        with np.errstate(all="ignore"):
            forms = np.array([others**2, others**3, np.log(others)])
            alike = (np.abs(forms - column) <= 1e-3 * np.abs(column)).sum(axis=2)
        return len(np.unique(column)) > 2 and bool((alike >= 0.9 * np.isfinite(column).sum()).any())

    ranked = sorted(map(str, reversed(frame.columns)), key=rank, reverse=True)
    return next((name for name in ranked if not is_derived(name)), ranked[0])
