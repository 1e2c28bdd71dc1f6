"""Small formulas and tables for read-outs. Every plain `str` passed in is escaped."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

Html = Markup  # safe to show as it is, in a chart, a page or a Jinja2 template


def join(*parts: str) -> Html:
    return Markup().join(parts)


def tag(name: str, *parts: str, style: str = "") -> Html:
    attribute = f' class="{escape(style)}"' if style else ""
    return Markup(f"<{name}{attribute}>{join(*parts)}</{name}>")


def tint(role: str, *parts: str) -> Html:
    """In the colour that the chart gives this role."""
    return tag("span", *parts, style=f"lx-tint-{role}")


def sub(base: str, index: str) -> Html:
    return join(base, tag("sub", index))


def sup(base: str, power: str) -> Html:
    return join(base, tag("sup", power))


def fraction(above: str, below: str) -> Html:
    return tag("span", tag("span", above), tag("span", below), style="lx-fraction")


def line(*parts: str) -> Html:
    return tag("div", *parts, style="lx-line")


def table(header: Sequence[str], rows: Iterable[Sequence[str]], current: int | None = None) -> Html:
    """A table whose row `current` is highlighted."""
    head = tag("thead", tag("tr", *(tag("th" if cell else "td", cell) for cell in header)))
    body = [_row(cells, "lx-current" if i == current else "") for i, cells in enumerate(rows)]
    return tag("table", head, tag("tbody", *body), style="lx-table")


def matrix(rows: Iterable[Sequence[str]]) -> Html:
    return tag("table", *(_row(cells) for cells in rows), style="lx-matrix")


def _row(cells: Sequence[str], style: str = "") -> Html:
    return tag("tr", *(tag("td", cell) for cell in cells), style=style)
