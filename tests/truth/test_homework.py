"""A link that hides the answers keeps what is given, and nothing in its controls gives them away."""

import pytest

from linreg_app.figures.scene import Board
from linreg_app.figures.showing import Showing
from linreg_app.ui.course.stop import view_named
from linreg_app.ui.lessons import basics, correlation, descent, fit, learning_rate, regularization
from tests.support.pictures import numbers_in, pictures, plain

TYPED = {"data": "typed", "xs": "11_12_17", "ys": "23_41_79"}


def homework(page, lessons, tab, case):
    (picture,) = pictures(page, view_named(lessons.VIEWS, tab), [case])
    return Showing.from_link(["answers"]).apply(picture.scene)


@pytest.mark.parametrize(("page", "lessons", "tab"), [("basics", basics, "hand"), ("fit", fit, "normal")])
def test_a_worksheet_keeps_the_points_and_no_result(page, lessons, tab):
    panels = homework(page, lessons, tab, TYPED).panels.values()
    (board,) = (panel for panel in panels if isinstance(panel, Board))
    counting = {1, 2, 3, 4, 5}
    assert set(numbers_in(plain(board.content))) - counting == {11, 12, 17, 23, 41, 79}


def test_a_worked_example_keeps_only_its_start():
    rows = plain(homework("descent", descent, "course", {}).panels["table"].content).splitlines()
    assert [row.split() for row in rows[1:3]] == [["0", "1", "?", "?"], ["1", "?", "?", "?"]]


def test_a_rate_is_not_told_as_a_share_of_the_hidden_limit():
    rate = homework("learning_rate", learning_rate, "compare", TYPED | {"lr": 0.002}).controls[0]
    assert rate.labels[rate.position] == "0.002"


@pytest.mark.parametrize(
    ("page", "lessons", "tab", "labels"),
    [
        ("fit", fit, "line", ["Reveal the best line"]),
        ("correlation", correlation, "scatter", ["r of the generated data"]),
        ("regularization", regularization, "choose", ["Best α for Ridge", "Best α for Lasso"]),
    ],
)
def test_controls_that_hold_an_answer_are_hidden(page, lessons, tab, labels):
    assert [control.label for control in homework(page, lessons, tab, {}).hidden] == labels
