"""The small language of formulas, conditions and computed columns: text to a tree, and back.

Nothing here or in `expressions.py` hands text to Python, so no input can run code.
"""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeGuard

from linreg_app.analysis.errors import ModelError, require_within

LONGEST = 100_000  # characters
_DEEPEST = 40


@dataclass(frozen=True)
class Name:
    name: str


@dataclass(frozen=True)
class Call:
    """A function or an operator. A sum is one call of "+", in which `a - b` has the argument "-"(b)."""

    operation: str
    arguments: tuple["Node", ...] = ()


Node = Name | Call | float | str
EVERY_OTHER_COLUMN = Call(".")

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
# How tightly each operator between two operands binds.
_BINDING = {"~": 1, "or": 2, "and": 3, "in": 5, "+": 6, "-": 6, "*": 7, "/": 7, "%": 7, ":": 8, "**": 10}
_BINDING |= dict.fromkeys(COMPARISONS, 5)
_NOT, _NEGATION = 4, 9
# As R users, spreadsheet users and Chinese keyboards type them.
_SPELLINGS = {"=": "==", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "^": "**", "&": "and", "&&": "and"}
_SPELLINGS |= {"|": "or", "||": "or", "!": "not", "%in%": "in", "[": "(", "]": ")"}
_SPELLINGS |= dict(zip("（），～＋－−×＊÷／：＜＞＝", [*"(),~+--**//:<>", "=="], strict=True))
_FUNCTIONS = {
    "ln": "log",
    "np.log": "log",
    "factor": "C",
    "as.factor": "C",
    "center": "centre",
    "ifelse": "if",
}
_KEYWORDS = ("and", "or", "not", "in")
_TRUTHS = {"True": 1.0, "TRUE": 1.0, "False": 0.0, "FALSE": 0.0}
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?(?![\w.])"
_WORD = r"\w[\w.]*"
_TOKEN = re.compile(
    rf"\s*(?:(?P<number>{_NUMBER})|(?P<word>{_WORD})|`(?P<name>(?:[^`]|``)*)`"
    r"""|(?P<text>"(?:[^"]|"")*"|'(?:[^']|'')*'|“[^”]*”|‘[^’]*’)"""
    r"|(?P<mark>\*\*|[<>=!]=|<>|&&|\|\||%in%|\S))"
)


class _Token(NamedTuple):
    kind: str  # "number", "word", "name", "text", "mark" or "end"
    value: str
    start: int


def _tokens(text: str) -> Iterator[_Token]:
    for found in _TOKEN.finditer(text):
        kind = str(found.lastgroup)
        value = found[kind]
        if kind == "word" and value.lower() in _KEYWORDS:
            kind, value = "mark", value.lower()
        yield _Token(kind, _SPELLINGS.get(value, value) if kind == "mark" else value, found.start())
    yield _Token("end", "", len(text))


class _Parser:
    """Precedence climbing."""

    def __init__(self, text: str) -> None:
        self.text, self.tokens, self.place = text, list(_tokens(text)), 0

    @property
    def mark(self) -> str:
        token = self.tokens[self.place]
        return token.value if token.kind == "mark" else ""

    def take(self, mark: str) -> bool:
        found = self.mark == mark
        self.place += found
        return found

    def unexpected(self) -> ModelError:
        rest = self.text[self.tokens[self.place].start :].strip()
        return (
            ModelError("syntax", text=rest[:30]) if rest else ModelError("unfinished", text=self.text[-30:])
        )

    def expression(self, least: int, depth: int) -> Node:
        left = self.operand(depth)
        while True:
            negated = self.mark == "not" and self.tokens[self.place + 1][:2] == ("mark", "in")
            mark = "in" if negated else self.mark
            if (binding := _BINDING.get(mark, 0)) <= least:
                return left
            depth += 1
            if mark in "+-":
                parts = [left]
                while (sign := self.mark) in ("+", "-") and self.take(sign):
                    part = self.expression(binding, depth)
                    parts.append(part if sign == "+" else Call("-", (part,)))
                left = Call("+", tuple(parts))
                continue
            self.place += 1 + negated
            if mark == "in":
                left = Call("in", (left, *self.arguments(depth)))
                left = Call("not", (left,)) if negated else left
                continue
            right = self.expression(binding - (mark == "**"), depth)
            left = Call(mark, (left, right))
            if mark in COMPARISONS and (second := self.mark) in COMPARISONS and self.take(second):
                left = Call("and", (left, Call(second, (right, self.expression(binding, depth)))))

    def operand(self, depth: int) -> Node:
        require_within("too_deep", depth, _DEEPEST)
        kind, value, _ = self.tokens[self.place]
        if kind == "end" or (kind == "mark" and value not in ("(", "-", "not", ".")):
            raise self.unexpected()
        if kind == "number" and not math.isfinite(float(value)):
            raise self.unexpected()
        self.place += 1
        if kind == "number":
            return float(value)
        if kind == "text":
            return value[1:-1].replace(2 * value[-1], value[-1])
        if kind == "word" and self.mark == "(":
            return Call(_FUNCTIONS.get(value, value), self.arguments(depth + 1))
        if kind == "word" and value in _TRUTHS:
            return _TRUTHS[value]
        if kind != "mark":
            return Name(value.replace("``", "`"))
        if value == "(":
            inside = self.expression(0, depth + 1)
            if not self.take(")"):
                raise self.unexpected()
            return inside
        if value == ".":
            return EVERY_OTHER_COLUMN
        return Call(value, (self.expression(_NOT if value == "not" else _NEGATION, depth + 1),))

    def arguments(self, depth: int) -> tuple[Node, ...]:
        if not self.take("("):
            raise self.unexpected()
        found = [self.expression(0, depth)]
        while self.take(","):
            found.append(self.expression(0, depth))
        if not self.take(")"):
            raise self.unexpected()
        return tuple(found)


def parse(text: str) -> Node:
    require_within("too_long", len(text), LONGEST)
    parser = _Parser(text.strip())
    tree = parser.expression(0, 0)
    if parser.tokens[parser.place].kind != "end":
        raise parser.unexpected()
    return tree


def spell(node: Node, least: int = 0) -> str:
    """Text that parses back to this tree; in brackets unless it binds more tightly than `least`."""
    if isinstance(node, float):
        return repr(node).removesuffix(".0")
    if isinstance(node, str):
        return '"' + node.replace('"', '""') + '"'
    if isinstance(node, Name):
        plain = (
            re.fullmatch(_WORD, node.name) and not re.match(_NUMBER, node.name) and node.name not in _TRUTHS
        )
        return (
            node.name if plain and node.name.lower() not in _KEYWORDS else f"`{node.name.replace('`', '``')}`"
        )
    mark, arguments = node.operation, node.arguments
    if mark in ("-", "not"):
        binding = _NOT if mark == "not" else _NEGATION
        text = mark + " " * (mark == "not") + spell(arguments[0], binding)
    elif not (binding := _BINDING.get(mark, 0)):
        return f"{mark}({', '.join(map(spell, arguments))})" if arguments else mark
    elif mark == "+":
        text = spell(arguments[0], binding) + "".join(
            f" - {spell(part.arguments[0], binding)}" if is_call(part, "-") else f" + {spell(part, binding)}"
            for part in arguments[1:]
        )
    elif mark == "in":
        text = f"{spell(arguments[0], binding)} in ({', '.join(map(spell, arguments[1:]))})"
    else:
        gap = " " * (mark not in ("**", ":"))
        left = spell(arguments[0], binding - (mark not in ("**", *COMPARISONS)))
        text = f"{left}{gap}{mark}{gap}{spell(arguments[1], binding)}"
    return text if binding > least else f"({text})"


def is_call(node: Node, *operations: str) -> TypeGuard[Call]:
    return isinstance(node, Call) and node.operation in operations


def walk(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Call):
        for argument in node.arguments:
            yield from walk(argument)


def renamed(text: str, names: Mapping[str, str]) -> str:
    """The text with these columns under their new names."""

    def rename(node: Node) -> Node:
        if isinstance(node, Call):
            return Call(node.operation, tuple(map(rename, node.arguments)))
        return Name(names.get(node.name, node.name)) if isinstance(node, Name) else node

    return spell(rename(parse(text))) if text and names.keys() & names_in(parse(text)) else text


def names_in(node: Node) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part.name for part in walk(node) if isinstance(part, Name)))
