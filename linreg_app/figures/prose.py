"""Lessons and formulas as markup, with terms that show their definition on a click.

`[[key]]` or `[[key|other words]]` marks an entry of glossary.toml, which has a `name` and a `meaning`.
An entry's `symbols`, separated by spaces, are marked unasked: in formulas always, and in sentences if they
are not Latin letters. These functions are for the catalogs' texts; users' words go through `markup`.
"""

import html
import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from linreg_app.figures.markup import Html, join, tag
from linreg_app.texts import Texts, catalog

_TERM = re.compile(r"\[\[(\w+)(?:\|(.+?))?\]\]")
_MATH = re.compile(r"\$(?!\s)([^$]+)(?<!\s)\$(?!\d)")  # "$5 and $6" stay prices
_ACCENTS = {"^": "ˆ", "¯": "¯", "~": "˜"}  # the ASCII forms are too large
_COMBINING = str.maketrans("ˆ¯˜", "\u0302\u0304\u0303")


def term(t: Texts, key: str, *shown: str) -> Html:
    """The glossary's entry `key`, shown as its name or as `shown`. For captions and read-outs too."""
    attributes = join(*(Html(' {}="{}"').format(*pair) for pair in _term_attributes(t, key).items()))
    words = join(*shown) or t(f"glossary.{key}.name")
    return Html('<span role="button" tabindex="0"{}>{}</span>').format(attributes, words)


@lru_cache(maxsize=1024)
def prose(t: Texts, markdown: str) -> Html:
    """CommonMark, with terms and `$LaTeX$`. Tags in it stay text."""
    return Html(_parser().render(markdown, {"t": t}))


@lru_cache(maxsize=1024)
def inline(t: Texts, markdown: str) -> Html:
    """As `prose`, but not set in a paragraph."""
    return Html(_parser().renderInline(markdown, {"t": t}))


@lru_cache(maxsize=1024)
def formula(t: Texts, latex: str) -> Html:
    r"""Formulas side by side, or one under another where room is short. `\\` separates them."""
    latex = re.sub(r"\\(begin|end)\{gathered\}", "", latex)
    parts = [latex] if r"\begin" in latex else re.split(r"\\\\(?:\[\w+\])?", latex)
    return tag("div", *(_mathml(t, part, "block") for part in parts), style="lx-math") if latex else Html()


def _term_attributes(t: Texts, key: str) -> dict[str, str]:
    words = {f"data-{part}": t(f"glossary.{key}.{part}") for part in ("name", "meaning")}
    return {"class": "lx-term", **words}


@cache
def _symbols(t: Texts) -> dict[str, str]:
    """The glossary's key for each symbol."""
    return {
        symbol: name.split(".")[1]
        for name, symbols in catalog(t.language).items()
        if re.fullmatch(r"glossary\.\w+\.symbols", name)
        for symbol in symbols.split()
    }


def _mathml(t: Texts, latex: str, display: str) -> Html:
    marked = _TERM.sub(lambda mark: rf"\href{{{mark[1]}}}{{{mark[2] or mark[1]}}}", latex)
    math = convert_to_element(marked, display=display)
    for node in math.iter():
        node.text = node.text and html.unescape(node.text)
    for node in math.iter():
        _typeset(node)
    _mark_terms(t, math)
    if math.find(".//*[@data-meaning]") is not None:
        math.set("tabindex", "0")  # one stop for the keyboard, at which Enter defines every symbol
    return Html(tostring(math, encoding="unicode", short_empty_elements=False))


def _typeset(node: Element) -> None:
    """Brings latex2mathml's output closer to TeX's in browsers, which know only MathML Core."""
    if node.tag == "mover" and node[1].text in _ACCENTS:
        node.set("accent", "true")
        node[1].text = _ACCENTS[node[1].text]
        node[1].set("stretchy", "false")
    elif node.tag == "mo" and "form" not in node.attrib and node.text in ("(", ")", "[", "]", "|", "‖"):
        node.attrib = {"stretchy": "false", "lspace": "0", "rspace": "0"}
    elif node.get("mathvariant") == "sans-serif":
        node.set("mathvariant", "normal")


def _mark_terms(t: Texts, node: Element) -> None:
    for child in node:
        symbol = unicodedata.normalize("NFC", "".join(child.itertext()).translate(_COMBINING))
        if key := child.attrib.pop("href", None) or _symbols(t).get(symbol):
            child.attrib |= _term_attributes(t, key)
        else:
            _mark_terms(t, child)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.inline.ruler.before("link", "term_or_math", _read_term_or_math)
    parser.add_render_rule("text", _render_text)
    return parser


def _read_term_or_math(state: StateInline, silent: bool) -> bool:
    t, rest = state.env["t"], state.src[state.pos : state.posMax]
    if found := _TERM.match(rest):
        markup = term(t, found[1], found[2] or "")
    elif found := _MATH.match(rest):
        markup = _mathml(t, found[1], "inline")
    else:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = str(markup)
    state.pos += found.end()
    return True


def _render_text(_: object, tokens: Sequence[Token], index: int, __: object, env: dict[str, Any]) -> str:
    t, text = env["t"], tokens[index].content
    symbols = {symbol: key for symbol, key in _symbols(t).items() if not symbol.isascii()}
    pattern = "|".join(map(re.escape, sorted(symbols, key=len, reverse=True)))
    parts = re.split(f"({pattern})", text) if symbols else [text]
    return str(join(*(term(t, symbols[part], part) if part in symbols else part for part in parts)))
