"""A model's formula, such as `log(y) ~ a * b + I(x**2)`, as a target and a list of terms."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import pandas as pd

from linreg_app.analysis import syntax
from linreg_app.analysis.errors import MAX_TERMS, ModelError, require_within
from linreg_app.analysis.expressions import CALENDAR_CATEGORIES, evaluate, kind_of
from linreg_app.analysis.syntax import EVERY_OTHER_COLUMN, Call, Name, Node, is_call, names_in
from linreg_app.tables import Kind

_HIGHEST_POWER = 9
_NO_INTERCEPT = Call("-", (1.0,))


class Variable(NamedTuple):
    """What becomes one input of the model: a column, or an expression of columns."""

    expression: Node
    log: bool = False
    coded: bool = False  # numbers or dates that count as a category
    text: bool = False

    @property
    def is_category(self) -> bool:
        return self.coded or self.text

    @property
    def column(self) -> str | None:
        return self.expression.name if isinstance(self.expression, Name) else None

    @property
    def name(self) -> str:
        return self.column or syntax.spell(self.expression)


class Part(NamedTuple):
    """One factor of a term. If `centred`, the variable is measured from a typical value."""

    variable: Variable
    power: int = 1
    centred: bool = False


Term = tuple[Part, ...]


def key_of(term: Iterable[Part]) -> frozenset[tuple[Variable, int]]:
    """What makes two terms the same one."""
    return frozenset(part[:2] for part in term)


def distinct(terms: Iterable[Term]) -> tuple[Term, ...]:
    found: dict[object, Term] = {}
    for term in terms:
        found.setdefault(key_of(term), term)
        require_within("too_many_terms", len(found), MAX_TERMS)
    return tuple(found.values())


@dataclass(frozen=True)
class Formula:
    target: Variable
    terms: tuple[Term, ...] = ()
    intercept: bool = True
    references: tuple[tuple[Node, str], ...] = ()  # by default, a category's commonest level

    @property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(dict.fromkeys(part.variable for term in self.terms for part in term))

    @property
    def features(self) -> tuple[str, ...]:
        """The columns that the terms use."""
        return tuple(dict.fromkeys(name for v in self.variables for name in names_in(v.expression)))

    def __str__(self) -> str:
        references = dict(self.references)
        terms = " + ".join(
            ":".join(spell_part(part, references.get(part.variable.expression)) for part in term)
            for term in self.terms
        )
        return f"{spell_part(Part(self.target))} ~ {terms or 1}{'' if self.intercept else ' - 1'}"


def spell_part(part: Part, reference: str | None = None) -> str:
    node, log, coded, _ = part.variable
    if reference is not None and part.variable.is_category:
        return syntax.spell(Call("C", (node, reference)))
    if coded:
        return syntax.spell(node if is_call(node, *CALENDAR_CATEGORIES) else Call("C", (node,)))
    for name, wanted in (("log", log), ("centre", part.centred)):
        node = Call(name, (node,)) if wanted else node
    node = Call("**", (node, float(part.power))) if part.power > 1 else node
    text = syntax.spell(node)
    is_operator = text != syntax.spell(node, least=99)
    return f"I({text})" if is_operator or is_call(node, *CALENDAR_CATEGORIES) else text


def parse_formula(text: str, frame: pd.DataFrame) -> Formula:
    """The formula for this table, which settles `.` and which columns are text."""
    tree = syntax.parse(text)
    if not is_call(tree, "~"):
        raise ModelError("no_tilde")
    left, right = tree.arguments
    reader = _Reader(frame.head(0), names_in(left))
    target = reader.variable(left)
    if target.is_category:
        raise ModelError("text_target", name=target.name)
    terms = reader.terms(right)
    if any(part.variable.expression == target.expression for term in terms for part in term):
        raise ModelError("target_is_feature", name=target.name)
    if not terms and not reader.intercept:
        raise ModelError("nothing_to_fit")
    return Formula(target, terms, reader.intercept, tuple(reader.references.items()))


@dataclass
class _Reader:
    """R's rules: + lists terms, - removes them, a:b multiplies, and a * b is a + b + a:b."""

    columns: pd.DataFrame  # with no rows
    target_columns: tuple[str, ...]
    intercept: bool = True
    references: dict[Node, str] = field(default_factory=dict)

    def kind(self, node: Node) -> Kind:
        return kind_of(evaluate(node, self.columns))

    def terms(self, node: Node) -> tuple[Term, ...]:
        if node == EVERY_OTHER_COLUMN:
            others = (name for name in map(str, self.columns) if name not in self.target_columns)
            return distinct((self.part(Name(name)),) for name in others)
        if node in (0.0, 1.0):
            self.intercept = node == 1.0
            return ()
        if is_call(node, "+", "-"):
            return self._sum(node.arguments if node.operation == "+" else (node,))
        if is_call(node, "*", ":"):
            left, right = map(self.terms, node.arguments)
            if not (left and right):
                raise ModelError("needs_i", text=syntax.spell(node)[:60])
            alone = (*left, *right) if node.operation == "*" else ()
            return tuple(sorted(distinct([*alone, *distinct(_products(left, right))]), key=len))
        if is_call(node, "**") and (is_call(node.arguments[0], "+", ".")) and node.arguments[1] in (2.0, 3.0):
            base, degree = node.arguments
            return self.terms(Call("*", (base, base if degree == 2.0 else Call("*", (base, base)))))
        if is_call(node, "/", "%"):
            raise ModelError("needs_i", text=syntax.spell(node)[:60])
        return ((self.part(node),),)

    def _sum(self, nodes: Iterable[Node]) -> tuple[Term, ...]:
        found: dict[object, Term] = {}
        for node in nodes:
            if node == _NO_INTERCEPT:
                self.intercept = False
            elif (removed := _unwrap(node, "-")) is not node:
                for term in self.terms(removed):
                    if not found.pop(key_of(term), None):
                        raise ModelError("nothing_to_remove", name=term[0].variable.name)
            else:
                found |= {key: term for term in self.terms(node) if (key := key_of(term)) not in found}
                require_within("too_many_terms", len(found), MAX_TERMS)
        return tuple(found.values())

    def part(self, node: Node) -> Part:
        inside, power, centred = _unwrap(node, "I"), 1, False
        match inside:
            case Call("**", (base, float(exponent))) if exponent in range(2, _HIGHEST_POWER + 1):
                inside, power = base, int(exponent)
            case Call("*", (base, other)) if base == other:
                inside, power = base, 2
        if (uncentred := _unwrap(inside, "centre")) is not inside:
            inside, centred = uncentred, True
        variable = self.variable(node if power == 1 and not centred else Call("I", (inside,)))
        if (power > 1 or centred) and variable.is_category:
            raise ModelError("not_number", text=variable.name, within=syntax.spell(node)[:60])
        return Part(variable, power, centred)

    def variable(self, node: Node) -> Variable:
        inside = _unwrap(node, "I")
        if not names_in(inside):
            raise ModelError("not_a_term", text=syntax.spell(inside)[:60])
        if is_call(inside, "C") and len(inside.arguments) <= 2:
            expression, *reference = inside.arguments
            if reference:
                level = reference[0]
                self.references[expression] = level if isinstance(level, str) else syntax.spell(level)
            text = self.kind(expression) == "text"
            return Variable(expression, coded=not text, text=text)
        text = self.kind(inside) == "text"
        if (logged := _unwrap(inside, "log")) is not inside:
            return Variable(logged, log=True)
        return Variable(inside, coded=is_call(node, *CALENDAR_CATEGORIES), text=text)


def _unwrap(node: Node, function: str) -> Node:
    return node.arguments[0] if is_call(node, function) and len(node.arguments) == 1 else node


def _products(left: Iterable[Term], right: Iterable[Term]) -> Iterator[Term]:
    for first, second in product(left, right):
        parts: dict[Variable, Part] = {}
        for part in (*first, *second):
            known = parts.setdefault(part.variable, part)
            if known.power != part.power:
                parts[part.variable] = known._replace(power=known.power + part.power)
        yield tuple(parts.values())
