"""Formulas, conditions and computed columns."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_app.analysis import formula_edits as edits
from linreg_app.analysis.errors import ModelError
from linreg_app.analysis.expressions import evaluate, holds
from linreg_app.analysis.formula import parse_formula
from linreg_app.analysis.syntax import Name, parse, spell
from linreg_app.tables import TableError
from linreg_app.texts import Texts

NAN = np.nan
FRAME = pd.DataFrame(
    {
        "y": [1.0, 2, 4, 8],
        "a": [3.0, 0, NAN, -1],
        "b": [1.0, 2, 3, 4],
        "g": pd.Categorical(["N", "S", None, "N"]),
        "day": pd.to_datetime(["2024-03-04", "2024-01-01", "2024-12-31", "2024-02-01"]),
        "单价 (`元`)": [5.0, 6, 7, 8],
    },
    index=[2, 3, 5, 6],
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 + 2 * b ** 2 - b / 2", [2.5, 8, 17.5, 31]),
        ("-b^2", [-1, -4, -9, -16]),
        ("y / a", [1 / 3, NAN, NAN, -8]),
        ("log(a)", [np.log(3), NAN, NAN, NAN]),
        ("`单价 (``元``)` × （b － 1）", [0, 6, 14, 24]),
        ("1 < b <= 3", [0, 1, 1, 0]),
        ("a > 0 or b = 3", [1, 0, 1, 0]),
        ("a > 0 AND b > 1", [0, 0, NAN, 0]),
        ("g != 'N'", [0, 1, NAN, 0]),
        ("g not in (“S”, 'W')", [1, 0, NAN, 1]),
        ('day >= "2024-03-01"', [1, 0, 1, 0]),
        ('day - "2024-01-01"', [63, 0, 365, 31]),
        ("10 * quarter(day) + weekday(day)", [11, 11, 42, 14]),
        ("lag(y)", [NAN, 1, 2, 4]),
        ("diff(y, 1, day)", [-7, NAN, 3, 6]),
        ("lag(y, 1, day, g)", [8, NAN, NAN, NAN]),
        ("if(missing(a), 0, a)", [3, 0, 0, -1]),
        ("recode(g, 'N', 1, 0)", [1, 0, NAN, 1]),
        ("recode(b, 4, 3)", [1, 2, 3, 3]),
    ],
)
def test_an_expression_has_its_usual_meaning(text, expected):
    np.testing.assert_allclose(evaluate(parse(text), FRAME), expected)
    assert parse(spell(parse(text))) == parse(text)


def test_a_condition_holds_only_where_it_is_known_to():
    assert holds(parse("not a < 0"), FRAME).tolist() == [True, True, False, False]
    with pytest.raises(ModelError, match="not a condition"):
        holds(parse("b"), FRAME)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("y ~ a * b", "y ~ a + b + a:b"),
        ("y ~ (a + b + g)^2 - a:g", "y ~ a + b + g + a:b + b:g"),
        ("log(y) ~ . - day - `单价 (``元``)`", "log(y) ~ a + b + g"),
        ("y ~ 0 + a + a", "y ~ a - 1"),
        ("y ~ b + b^2 + I(centre(ln(b))**3)", "y ~ b + I(b**2) + I(centre(log(b))**3)"),
        ("y ~ factor(b) + C(g, 'S') + month(day)", 'y ~ C(b) + C(g, "S") + month(day)'),
        ("y ~ I(month(day)) + I(a / b) + (b > 2)", "y ~ I(month(day)) + I(a / b) + I(b > 2)"),
        ("y ~ 1", "y ~ 1"),
    ],
)
def test_a_formula_expands_as_in_r_and_reads_back(text, expected):
    formula = parse_formula(text, FRAME)
    assert str(formula) == expected
    assert parse_formula(expected, FRAME) == formula


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("y ~ B", "misspelt_column"),
        ("y ~ weight", "unknown_column"),
        ("y ~ a +", "unfinished"),
        ("y ~ a b", "syntax"),
        ("y + a", "no_tilde"),
        ("y ~ a / b", "needs_i"),
        ("y ~ a - b", "nothing_to_remove"),
        ("y ~ 2023", "not_a_term"),
        ("y ~ log(g)", "not_number"),
        ("y ~ I(g**2)", "not_number"),
        ("y ~ month(a)", "not_date"),
        ("g ~ a", "text_target"),
        ("y ~ log(y)", "target_is_feature"),
        ("y ~ -1", "nothing_to_fit"),
        ("y ~ I(a + len(open('ran', 'w')))", "unknown_function"),
        ("y ~ a.__class__", "unknown_column"),
        ("y ~ " + "(" * 500 + "a" + ")" * 500, "too_deep"),
        ("y ~ " + " * ".join(f"I(a + {i})" for i in range(30)), "too_many_terms"),
    ],
)
def test_a_bad_formula_is_refused_by_name_in_both_languages(text, code):
    with pytest.raises(ModelError) as refusal:
        parse_formula(text, FRAME)
    assert refusal.value.code == code
    assert str(refusal.value) != refusal.value.words(Texts("zh"))


PIECES = [
    *"yabg~+-*/:()(),.1<'`",
    "**",
    "day",
    "log(",
    "I(",
    "C(",
    "lag(",
    "if(",
    "recode(",
    " in ",
    "'N'",
    "centre(",
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=9))
def test_any_text_is_a_formula_that_reads_back_or_a_refusal(pieces):
    try:
        formula = parse_formula("y ~ " + "".join(pieces), FRAME)
    except (ModelError, TableError) as refusal:
        assert str(refusal)
    else:
        assert parse_formula(str(formula), FRAME) == formula


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(min_size=1))
def test_any_name_can_be_written(name):
    assert parse(spell(Name(name))) == Name(name)


def test_menus_edit_a_typed_formula_and_keep_the_rest():
    formula = parse_formula("y ~ b + g + I(a / b)", FRAME)
    formula = edits.with_pairs(edits.with_powers(formula, ["b"], 3), [("b", "g")])
    assert str(formula) == "y ~ b + I(b**2) + I(b**3) + g + I(a / b) + b:g"
    formula = edits.centred(edits.with_logs(edits.with_powers(formula, [], 3), ["y", "b"]), True)
    assert str(formula) == "log(y) ~ log(b) + I(centre(log(b))**2) + g + I(a / b) + centre(log(b)):g"
    assert str(edits.with_categories(formula, ["b"])) == "log(y) ~ C(b) + g + I(a / b) + C(b):g"
    assert str(edits.with_target(formula, "b")) == "b ~ g"


def test_centring_leaves_alone_what_would_change_the_fit():
    formula = parse_formula("y ~ a + a:b + I(b**2)", FRAME)
    assert str(edits.centred(formula, True)) == "y ~ a + a:centre(b) + I(b**2)"
