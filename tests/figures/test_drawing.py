"""Numbers, markup, axes, sampling and the payload."""

import numpy as np
import pytest

from linreg_app.figures import markup
from linreg_app.figures.axes import Axis, date_ticks, plane, round_steps, shorten, span_of
from linreg_app.figures.layers import By, Line, Points
from linreg_app.figures.numbers import fixed, number
from linreg_app.figures.payload import encode
from linreg_app.figures.scene import Panel, Scene
from linreg_app.figures.variables import MOST_DRAWN, rows_to_draw
from linreg_app.texts import Texts
from tests.support.visit import decode


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.48517, "0.4852"),
        (-2.5, "−2.5"),
        (12345.6, "12,346"),
        (9.99996, "10"),
        (1000.0, "1,000"),
        (1.7e12, "1.7×10¹²"),
        (-9.99999e-6, "−1×10⁻⁵"),
        (-0.0, "0"),
        (np.nan, "—"),
        (np.inf, "—"),
    ],
)
def test_numbers_have_sensible_digits(value, text):
    assert number(value) == text


def test_there_is_no_negative_zero():
    assert fixed(-1e-9) == "0.000"


def test_plain_strings_are_escaped_and_markup_is_not():
    assert (
        markup.line("<b>", markup.sub("a&b", "1"))
        == '<div class="lx-line">&lt;b&gt;a&amp;b<sub>1</sub></div>'
    )


@pytest.mark.parametrize("values", [[5, 5], [1e18, 1e18], [np.nan], [0, np.inf, 2]])
def test_a_span_is_finite_and_never_empty(values):
    low, high = span_of(values)
    assert np.isfinite([low, high]).all() and low < high


def test_date_ticks_fall_on_round_dates():
    assert date_ticks(np.datetime64("2024-01-15"), (0, 120)) == [
        (17, "2024-02"),
        (46, "2024-03"),
        (77, "2024-04"),
        (107, "2024-05"),
    ]


def test_long_names_lose_their_unit_first_and_stay_distinct():
    assert shorten("Living area (sq ft)", 16) == "Living area"
    assert shorten("Temperature reading (2)", 16) != shorten("Temperature reading (3)", 16)
    assert len(shorten("城镇居民人均可支配收入水平", 16)) == 8


def test_years_are_round_too():
    ticks = date_ticks(np.datetime64("1841-03-01"), (0, 170 * 365))
    assert [label for _, label in ticks] == [str(year) for year in range(1850, 2001, 25)]


def test_round_steps_cover_the_span():
    np.testing.assert_allclose(round_steps((-0.13, 0.82), 5), [-0.2, 0, 0.2, 0.4, 0.6, 0.8, 1])


def test_drawn_rows_are_limited_and_keep_the_extremes():
    columns = np.random.default_rng(0).normal(size=(2, 100_000))
    rows = rows_to_draw(list(columns))
    assert 0.98 * MOST_DRAWN < len(rows) <= MOST_DRAWN
    assert {*columns.argmin(axis=1), *columns.argmax(axis=1)} <= set(rows)


def test_a_payload_keeps_every_digit_and_names_its_local_controls():
    x = np.array([1.7e12 + 0.25, np.inf, np.nan])
    layers = [Points(x, By("alpha", np.eye(3)), size=np.float64("inf")), Line(x, x, upto="step")]
    scene = Scene({"a": Panel(plane(Axis("", (0, 1)), Axis("", (0, 1))), layers, "")}, "<b>")
    payload = encode(Texts(), scene)
    points = decode(payload)["scene"]["panels"]["a"]["layers"][0]
    np.testing.assert_array_equal(points["x"], x)
    assert points["size"] is None
    assert decode(payload)["local"] == ["alpha", "step"]
    assert payload.count(x.tobytes()) == 1
