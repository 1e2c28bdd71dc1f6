"""Which column is probably the target. This only sets a default."""

import re

import pandas as pd

from linreg_app.tables import roles

_TARGET = re.compile(
    r"^y\d?$|target|outcome|response|label|price|sales|revenue|gross|profit|salary|wage|quality|score|^mpg$|^medv$"
    r"|价格|房价|售价|销量|销售额|利润|工资|成绩|得分|收盘",
    re.IGNORECASE,
)
# Names that leave little doubt, the surest first.
_SURE_TARGETS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"^(y|target)$",
        r"(?<![a-z])sales(?![a-z])|销量|销售额",
        r"^close(?![a-z])|收盘",
        r"^(sale.?)?price$|^price\W",
    )
]
_SIDE_COLUMN = re.compile(
    r"^Column \d+$|^(lat|lon|lng|long|t|time)$|latitude|longitude|uncertain|error|^unc$"
    r"|\b(year|month|day|code|zip)s?\b|(?-i:[a-z](No|Code)$)|年份|月份|代码|经度|纬度",
    re.IGNORECASE,
)


def likeliest_target(frame: pd.DataFrame) -> str:
    """A column named like a target; else the last measurement with few gaps, as in most files."""
    numbers = frame.select_dtypes("number").iloc[:200]

    def rank(name: str) -> tuple[bool, ...]:
        column = frame[name]
        return (
            column.dtype.kind == "f",
            not (_SIDE_COLUMN.search(name) or roles.GROUP_NAME.fullmatch(name)),
            *(bool(pattern.search(name)) for pattern in _SURE_TARGETS),
            bool(_TARGET.search(name)),
            column.count() >= 0.9 * len(column),
            column.nunique() > min(10, len(column) // 3),
        )

    def is_derived(name: str) -> bool:
        if name not in numbers or any(pattern.fullmatch(name) for pattern in _SURE_TARGETS):
            return False
        others = numbers.drop(columns=name).to_numpy().T
        return any(roles.is_derived(numbers[name].to_numpy(), other) for other in others)

    ranked = sorted(map(str, reversed(frame.columns)), key=rank, reverse=True)
    return next((name for name in ranked if not is_derived(name)), ranked[0])
