"""What the menus do to a formula. Each edit leaves alone whatever it was not asked about."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from linreg_app.analysis.formula import Formula, Part, Term, Variable, distinct, key_of
from linreg_app.analysis.syntax import Name, Node, names_in


def plain_variables(formula: Formula) -> dict[str, Variable]:
    """The columns that are terms by themselves, perhaps logged or as a category."""
    alone = [term[0].variable for term in formula.terms if len(term) == 1 and term[0].power == 1]
    found: dict[str, Variable] = {}
    for variable in alone:
        if variable.column:
            found.setdefault(variable.column, variable)
    return found


def powers(formula: Formula, power: int) -> list[str]:
    """The columns that stand to this power."""
    keys = set(map(key_of, formula.terms))
    return [name for name, v in plain_variables(formula).items() if key_of([Part(v, power)]) in keys]


def pairs(formula: Formula) -> list[tuple[str, str]]:
    """The interactions of two plain columns."""
    names = {Part(variable): name for name, variable in plain_variables(formula).items()}
    raw = ([part._replace(centred=False) for part in term] for term in formula.terms if len(term) == 2)
    return [(names[first], names[second]) for first, second in raw if first in names and second in names]


def is_centred(formula: Formula) -> bool | None:
    """None where there is no power or product to tell by."""
    return None if centred(formula, True) == centred(formula, False) else formula != centred(formula, False)


def centred(formula: Formula, on: bool) -> Formula:
    """Powers and products around typical values, wherever lower terms keep the fit the same."""
    keys = {*map(key_of, formula.terms), *[key_of([])] * formula.intercept}

    def can_centre(term: Term, part: Part) -> bool:
        rest = [other for other in term if other is not part]
        lower = (key_of([*rest, part._replace(power=k)] if k else rest) for k in range(part.power))
        is_number = not part.variable.is_category
        return is_number and (len(term) > 1 or part.power > 1) and all(key in keys for key in lower)

    terms = (
        tuple(p._replace(centred=on) if can_centre(term, p) else p for p in term) for term in formula.terms
    )
    return replace(formula, terms=tuple(terms))


def with_target(formula: Formula, name: str) -> Formula:
    kept = _terms_within(formula, set(formula.features) - {name})
    return _with_terms(replace(formula, target=Variable(Name(name))), kept)


def with_features(formula: Formula, names: Sequence[str], variable_of: Callable[[str], Variable]) -> Formula:
    kept, present = _terms_within(formula, set(names)), set(formula.features)
    added = ((Part(variable_of(name)),) for name in names if name not in present)
    return _with_terms(formula, [*kept, *added])


def with_logs(formula: Formula, names: Collection[str]) -> Formula:
    target = (
        formula.target._replace(log=formula.target.column in names)
        if formula.target.column
        else formula.target
    )
    return _recast(
        replace(formula, target=target), lambda v: v._replace(log=v.column in names and not v.coded)
    )


def with_categories(formula: Formula, names: Collection[str]) -> Formula:
    def code(variable: Variable) -> Variable:
        return (
            Variable(variable.expression, coded=True)
            if variable.column in names
            else variable._replace(coded=False)
        )

    coded = _recast(formula, code)
    uncoded = {v.expression for v in formula.variables if v.coded} - {
        v.expression for v in coded.variables if v.coded
    }
    return replace(coded, references=tuple(pair for pair in coded.references if pair[0] not in uncoded))


def with_powers(formula: Formula, names: Collection[str], power: int) -> Formula:
    """Each power stands after the one below it. A cube brings its square along, and leaves with it."""
    plain, present = plain_variables(formula), powers(formula, power)
    gone = {key_of([Part(plain[name], k)]) for name in present if name not in names for k in (power, 3)}
    terms = [term for term in formula.terms if key_of(term) not in gone]
    for variable in (
        plain[name] for name in names if name in plain and name not in present and not plain[name].is_category
    ):
        for k in range(2, power + 1):
            keys = list(map(key_of, terms))
            if key_of([Part(variable, k)]) not in keys:
                terms.insert(keys.index(key_of([Part(variable, k - 1)])) + 1, (Part(variable, k),))
    return _with_terms(formula, terms)


def with_pairs(formula: Formula, wanted: Iterable[Sequence[str]]) -> Formula:
    plain = plain_variables(formula)
    old, new = (
        [tuple(Part(plain[name]) for name in pair) for pair in listed if set(pair) <= plain.keys()]
        for listed in (pairs(formula), wanted)
    )
    gone = set(map(key_of, old)) - set(map(key_of, new))
    return _with_terms(formula, [*(term for term in formula.terms if key_of(term) not in gone), *new])


def with_term(formula: Formula, variable: Variable) -> Formula:
    return _with_terms(formula, [*formula.terms, (Part(variable),)])


def with_reference(formula: Formula, level: str, expression: Node) -> Formula:
    return replace(formula, references=tuple({**dict(formula.references), expression: level}.items()))


def _terms_within(formula: Formula, names: set[str]) -> list[Term]:
    return [
        term for term in formula.terms if all(names.issuperset(names_in(p.variable.expression)) for p in term)
    ]


def _recast(formula: Formula, change: Callable[[Variable], Variable]) -> Formula:
    """With each plain column's variable changed wherever it stands. A category has no powers."""
    new = {variable: change(variable) for variable in plain_variables(formula).values() if not variable.text}

    def recast(part: Part) -> Part:
        variable = new.get(part.variable, part.variable)
        return Part(variable) if variable.coded else part._replace(variable=variable)

    return _with_terms(formula, (tuple(map(recast, term)) for term in formula.terms))


def _with_terms(formula: Formula, terms: Iterable[Term]) -> Formula:
    edited = replace(formula, terms=distinct(terms))
    used = {variable.expression for variable in edited.variables}
    references = tuple(pair for pair in formula.references if pair[0] in used)
    return replace(edited, references=references, intercept=formula.intercept or not edited.terms)
