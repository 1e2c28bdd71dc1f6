"""The change of model that answers a check's warning."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from linreg_app.analysis import formula_edits as edits
from linreg_app.analysis.fitting import Fitted
from linreg_app.analysis.formula import Formula, Variable
from linreg_app.analysis.spec import ModelSpec
from linreg_app.analysis.syntax import Call, Name


class Remedy(NamedTuple):
    code: str
    name: str  # the column or row concerned
    spec: ModelSpec


def usual_lags(rows: int) -> int:
    """Newey and West's rule of thumb."""
    return max(1, int(4 * (rows / 100) ** (2 / 9)))


def remedies(fitted: Fitted) -> Iterator[Remedy]:
    spec, formula, design, findings = fitted.spec, fitted.formula, fitted.design, fitted.checks.findings

    def rewritten(code: str, name: str, new: Formula) -> Remedy:
        return Remedy(code, name, replace(spec, formula=str(new)))

    if (season := findings.get("season")) and season.is_trouble:
        term = Variable(Call(season.code, (Name(season.grouping),)), coded=True)
        yield rewritten(season.code, season.grouping, edits.with_term(formula, term))
    for made in (design.inputs[i] for i in findings["shape"].inputs):
        squares = edits.powers(formula, 2)
        if not made.levels and made.name in edits.plain_variables(formula) and made.name not in squares:
            squared = edits.with_powers(formula, [*squares, made.name], 2)
            yield rewritten(
                "square", made.name, edits.centred(squared, edits.is_centred(formula) is not False)
            )
    target, is_uneven = design.target, findings["spread"].is_trouble
    can_log = not target.log and target.origin is None and target.span[0] > 0
    if can_log and (is_uneven or findings["normality"].code == "skewed_high"):
        yield rewritten("log", target.name, replace(formula, target=formula.target._replace(log=True)))
    order = findings["order"]
    if fitted.covariance and order.code == "grouped" and spec.error_kind != "cluster":
        yield Remedy("cluster", order.grouping, replace(spec, errors=f"cluster:{order.grouping}"))
    elif fitted.covariance and order.code == "related" and spec.error_kind not in ("hac", "cluster"):
        yield Remedy("hac", "", replace(spec, errors=f"hac:{usual_lags(design.rows)}"))
    if fitted.covariance and is_uneven and spec.error_kind == "classical" and order.code != "grouped":
        yield Remedy("robust", "", replace(spec, errors="robust"))
    # Only a row that a verdict names: no button invites dropping good data.
    for position in (*findings["influence"].rows, *findings["normality"].rows)[:1]:
        row = int(design.row_numbers[position])
        yield Remedy("leave_out", str(row), replace(spec, without=(*spec.without, row)))
