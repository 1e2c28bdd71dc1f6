"""Over every view's controls, starts and examples, what it says agrees with what it draws."""

import re
from functools import cache
from importlib import import_module
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from linreg_app.figures.numbers import number
from linreg_app.tables.examples import EXAMPLES
from tests.support.claims import CLAIMS, SWEPT, check_caption
from tests.support.pictures import NUMBER, Printed, ends_of_controls, pictures, plain

for file in sorted(Path(__file__).parent.glob("claims_*.py")):
    import_module(f"tests.truth.{file.stem}")

DATA = [
    *({"data": name} for name in EXAMPLES),
    {"data": "longley", "x": "year", "y": "population"},
    {"data": "typed", "xs": "1_2_3_4_6", "ys": "2_4_7_7_12"},
    {"noise": 0},
    {"r": 0},
]
every_view = pytest.mark.parametrize(("page", "tab"), SWEPT)


@cache
def swept(page, tab):
    view, cases = SWEPT[page, tab]
    (usual,) = pictures(page, view, [{}])
    return [usual, *pictures(page, view, [*DATA, *view.presets.values(), *ends_of_controls(usual), *cases])]


@cache
def said(page, tab):
    """Checks each caption, and returns the keys of all their sentences."""
    return {
        key
        for picture in swept(page, tab)
        for moved in picture.everywhere(picture.scene.caption)
        for key in check_caption(moved)
    }


def lines_of(page, tab):
    for picture in swept(page, tab):
        for text in picture.worked():
            for moved in picture.everywhere(text):
                for line in plain(moved.get(text)).splitlines():
                    yield moved, line


@every_view
def test_each_caption_is_true_of_its_picture(page, tab):
    assert said(page, tab)


def test_the_sweep_meets_every_claim():
    assert CLAIMS.keys() - {key for view in SWEPT for key in said(*view)} == set()


@cache
def miscalculated(line):
    """The first `sum = result` in the line that does not hold in the digits printed."""
    for left, right in pairwise(re.split(" = | ← ", line)):
        terms = re.search(rf"(?:^|(?<=[a-z] ))[(]*{NUMBER}(?:[)]* [−+×/] [(]*{NUMBER}[)]*)+$", left)
        result = re.match(rf"{NUMBER}(?=\.? |\.?$)(?! [−+×/])", right)
        if terms and result:
            python = re.sub(NUMBER, lambda found: repr(float(Printed(found[0]))), terms[0])
            value = eval(python.replace("−", "-").replace("×", "*"))
            largest = max(abs(Printed(term)) for term in re.findall(NUMBER, terms[0]))
            if not Printed(result[0]).shows(value, noise=1e-13 * largest):
                return f"{terms[0]} is {value}"
    return None


@pytest.mark.parametrize(
    ("line", "is_right"),
    [
        ("θ ← 0.512 − 0.1 × 1.02 = 0.4096", False),
        ("θ ← 0.512 − 0.1 × 1.024 = 0.4096", True),
        ("1 − 0.253 × 7.969 = −1.02", True),
        ("1 − 0.253 × 7.969 = −1.03", False),
        ("r = (Cov) / (σ) = (3) / (2 × 2) = 0.740", False),
        ("Each step multiplies θ by 1 − 2 × 0.4 = 0.3. So on.", False),
    ],
)
def test_sums_are_read_as_a_reader_would(line, is_right):
    assert (miscalculated(line) is None) == is_right


@every_view
def test_each_printed_sum_holds_in_its_printed_digits(page, tab):
    for picture, line in lines_of(page, tab):
        assert not miscalculated(line), (line, picture)


@every_view
def test_each_printed_equation_gives_back_the_error_shown(page, tab):
    for picture, line in lines_of(page, tab):
        if not re.match(f"ŷ = {NUMBER} [−+] [^=]*$", line):
            continue
        terms = re.findall(f"(?:^ŷ =| ([−+])) ({NUMBER})", line)
        theta = np.array([Printed(text) * (-1 if sign == "−" else 1) for sign, text in terms])
        X, y = picture.X, picture.y
        mse = np.mean((y - theta[0] - X @ theta[1:]) ** 2)
        centred = X - X.mean(axis=0)
        least = np.var(y - centred @ np.linalg.lstsq(centred, y)[0])
        names = {stat.name for stat in picture.scene.stats}
        shown = [(Printed(number(least)), mse)]
        shown += [
            (picture.stat(name), mse * share) for name, share in (("mse", 1), ("loss", 0.5)) if name in names
        ]
        # A line on its way down the scaling tab stands beside no error.
        is_underway = tab == "scaling" and picture.positions["step"] < picture.control("step").position
        assert is_underway or any(text.shows(value, 1e-11 * y.var()) for text, value in shown), (
            line,
            mse,
            picture,
        )


@every_view
def test_the_numpy_prints_the_numbers_on_screen(page, tab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with_code = [picture for picture in swept(page, tab) if picture.code]
    # Coordinate descent on nearly dependent columns takes many seconds.
    slow = re.compile(r"(?<=^for sweep in range\()\d{5,}", re.MULTILINE)
    slow_in_folds = re.compile(r"(?<= for sweep in range\()(\d{4,}|[5-9]\d\d)")
    with_code = [picture for picture in with_code if not slow.search(picture.code.text)]
    assert with_code
    for picture in with_code:
        is_ridge_only = picture is not with_code[0] and slow_in_folds.search(picture.code.text)
        code = slow_in_folds.sub("0", picture.code.text) if is_ridge_only else picture.code.text
        if picture.code.points:
            Path("points.csv").write_text(picture.code.points())
        printed = []
        with np.errstate(invalid="ignore", divide="ignore"):
            exec(code, {"print": lambda *parts, to=printed: to.extend(parts)})
        printed = printed[: printed.index("lasso:")] if is_ridge_only else printed
        values = np.hstack([part for part in printed if not isinstance(part, str)])
        on_screen = picture.numbers()
        assert len(values) and len(picture.code.text.splitlines()) <= 35
        assert np.isfinite(values).all() == ("undefined" not in picture.caption), picture
        for value in values[np.isfinite(values)].tolist():
            # Plain numpy loses a few digits where the core does not, and leaves rounding in place of 0.
            noise = 2e-6 * abs(value) + 1e-9
            assert any(text.shows(sign * value, noise) for text in on_screen for sign in (1, -1)), (
                value,
                picture,
                picture.code.text,
            )
