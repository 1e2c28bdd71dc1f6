"""Numbers as people read them."""

import math
from collections.abc import Callable

UNDEFINED = "—"
MOST_DIGITS = 15
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPT)


def number(value: float, digits: int = 4) -> str:
    """About `digits` significant digits: 0.4852, 12,345, 1.7×10¹²."""
    size = abs(value)
    if 1e-4 <= size < 10 ** (digits - 1):
        text = f"{size:,.{digits}g}"
    elif 1 <= size < 10 ** max(7, digits) or size == 0:
        text = f"{size:,.0f}"
    elif math.isfinite(size):
        mantissa, power = f"{size:.{digits - 1}e}".split("e")
        text = f"{float(mantissa):.{digits}g}×10{superscript(int(power))}"
    else:
        return UNDEFINED
    return f"−{text}" if value < 0 else text


def in_full(value: float) -> str:
    """With all its digits, for a value that was typed or is round already."""
    return number(value, MOST_DIGITS)


def as_printed(value: float, digits: int = 4) -> float:
    """What a reader takes from `number(value, digits)`."""
    whole = 10 ** (digits - 1) <= abs(value) < 1e7  # printed to the unit, even if that takes more digits
    return float(round(value)) if whole else float(f"{value:.{digits}g}")


def enough_digits(
    compute: Callable[..., float], *inputs: float, show: Callable[[float], object] = number, least: int = 4
) -> int:
    """The fewest digits to print `inputs` with, so that a reader who computes from them gets our result."""
    result = show(compute(*inputs))
    for digits in range(least, MOST_DIGITS):
        if show(compute(*(as_printed(value, digits) for value in inputs))) == result:
            return digits
    return MOST_DIGITS


def difference(first: float, second: float) -> float:
    """first − second, and 0 where all that is left is rounding."""
    return 0.0 if abs(first - second) < 1e-13 * abs(first) else first - second


def _decimals_short_of_one(value: float, decimals: int) -> int:
    """At least `decimals`, and enough that a value between −1 and 1 does not round to either."""
    gap = 1 - abs(value)
    return max(decimals, math.ceil(-math.log10(2 * gap) + 1e-3)) if gap > 1e-14 else decimals


def fixed(value: float, decimals: int = 3) -> str:
    """For r and R², whose width should not change as they move. Only a perfect fit reads 1.000."""
    if not abs(value) < 100:
        return number(value, 3)
    return f"{value:z.{_decimals_short_of_one(value, decimals)}f}".replace("-", "−")


def signed(value: float, digits: int = 4) -> str:
    """A term that follows another: "+ 2.5" or "− 2.5"."""
    return f"{'−' if value < 0 else '+'} {number(abs(value), digits)}"


def p_value(value: float) -> str:
    return "< 0.001" if value < 0.001 else fixed(value)


def count(value: int) -> str:
    return f"{value:,}"


def subscript(index: int) -> str:
    return str(index).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def percent(share: float) -> str:
    """Only nothing reads 0%, and only the whole 100%."""
    if not math.isfinite(share):
        return UNDEFINED
    decimals = max(
        _decimals_short_of_one(share, 2 + (0 < share < 0.0095)), _decimals_short_of_one(1 - share, 2)
    )
    return f"{share:z.{decimals - 2}%}"


def bracketed(value: float, digits: int = 4) -> str:
    """A factor in a product, in brackets if negative."""
    return f"({number(value, digits)})" if value < 0 else number(value, digits)
