"""Numbers as people read them."""

import math

UNDEFINED = "—"
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPT)


def number(value: float, digits: int = 4) -> str:
    """About `digits` significant digits: 0.4852, 12,345, 1.7×10¹²."""
    if not math.isfinite(value):
        return UNDEFINED
    size = abs(value)
    if size == 0:
        return "0"
    if 1e-4 <= size < 10 ** max(7, digits):
        text = f"{size:,.{max(0, digits - 1 - math.floor(math.log10(size)))}f}"
        text = text.rstrip("0").rstrip(".") if "." in text else text
    else:
        mantissa, power = f"{size:.{digits - 1}e}".split("e")
        text = f"{float(mantissa):.{digits}g}×10{superscript(int(power))}"
    return f"−{text}" if value < 0 else text


def fixed(value: float, decimals: int = 3) -> str:
    """For r and R², whose width should not change as they move."""
    if not abs(value) < 100:
        return number(float(f"{value:.3g}"), 3)
    return f"{value:z.{decimals}f}".replace("-", "−")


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
    return f"{share:.{int(0 < share < 0.0095)}%}" if math.isfinite(share) else UNDEFINED


def bracketed(value: float, digits: int = 4) -> str:
    """A factor in a product, in brackets if negative."""
    return f"({number(value, digits)})" if value < 0 else number(value, digits)
