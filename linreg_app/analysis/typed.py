"""Lists as people type them."""

import re
from collections.abc import Container

from linreg_app.analysis.errors import MAX_LEFT_OUT, ModelError, require_within
from linreg_app.tables import read_number

_ROWS = re.compile(r"(?<![\d.])(\d{1,9})(?:\s*(?:[-–~至到]|to)\s*(\d{1,9}))?(?![\d.])")
_BETWEEN_ROWS = re.compile(r"(?i)[\s,;，；、]|\band\b|\brows?\b|[和第行]")


def typed_numbers(text: str) -> tuple[float, ...]:
    """Separated by spaces, semicolons or commas. A comma before a digit belongs to the number."""
    return tuple(read_number(part) for part in re.split(r"[\s;；、，]+|,(?!\d)", text) if part)


def typed_rows(text: str, known: Container[int]) -> tuple[int, ...]:
    """Numbers and ranges, as in "3, 10-20". Commas always separate. Anything else is refused."""
    if _BETWEEN_ROWS.sub("", _ROWS.sub(" ", text)):
        raise ModelError("not_rows", text=text[:60])
    rows: list[int] = []
    for first, last in _ROWS.findall(text):
        low, high = sorted((int(first), int(last or first)))
        require_within("too_many_left_out", len(rows) + high - low + 1, MAX_LEFT_OUT)
        if not any(row in known for row in range(low, high + 1)):
            raise ModelError("no_such_row", row=low)
        rows += range(low, high + 1)
    return tuple(dict.fromkeys(row for row in rows if row in known))
