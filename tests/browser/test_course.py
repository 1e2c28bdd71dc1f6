"""The whole guided path, as a learner takes it: a wrong attempt at each task, then a right one."""

import pytest

from linreg_app.texts import Texts
from linreg_app.ui.course.chapters import CHAPTERS, STOPS
from tests.support.learner import RIGHT_PREDICTIONS, Learner

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}


@pytest.mark.parametrize(("language", "viewport"), [("en", LAPTOP), ("zh", PHONE)])
def test_the_whole_path(new_visitor, language, viewport):
    t = Texts(language)
    learner = Learner(new_visitor(viewport=viewport).open(f"/?lang={language}"), t)
    learner.press(t("start.begin"))
    for chapter in CHAPTERS:
        for stop in chapter.stops:
            # Each prediction is right in one language and wrong in the other.
            is_right = STOPS.index(stop) % 2 == (language == "zh")
            right = RIGHT_PREDICTIONS[stop.name]
            assert t(f"learn.stops.{stop.name}.title") in learner.text()
            assert learner.is_in_sight(".lx-stop-title"), stop.name
            assert not learner.explorer.chart.locator("input, select").filter(visible=True).count()
            learner.predict(stop, right if is_right else next(o for o in stop.options if o != right))

            assert learner.is_in_sight(".st-key-try"), stop.name
            learner.press(t("learn.check"))
            assert t("learn.miss").strip() in learner.text()
            learner.do_task(stop)
            learner.press(t("learn.check"))
            assert t("learn.right" if is_right else "learn.wrong").split("{")[0] in learner.text(), stop.name
            assert learner.overflow(vertical=viewport is LAPTOP) == 0, stop.name
            learner.press(t("learn.next"))
        assert t("learn.finished", stops=len(chapter.stops)) in learner.text()
        learner.press(t("learn.next"))
    assert t("learn.progress", done=len(STOPS), stops=len(STOPS)) in learner.text()
    learner.page.get_by_role("link", name=t("learn.end.upload")).click()
    learner.page.wait_for_url("**/data*")


def test_progress_outlasts_a_reload_and_travels_in_the_address(new_visitor, server):
    t = Texts()
    learner = Learner(new_visitor().open("/learn"), t)
    learner.predict(STOPS[0], "mean")
    learner.do_task(STOPS[0])
    for label in ("learn.check", "learn.next"):
        learner.press(t(label))
    learner.page.reload()
    learner.explorer.settle()
    assert "Residuals" in learner.text() and "1 of 15 done" in learner.text()

    # Another browser is a stranger to the server, as everyone is after a restart.
    address = learner.page.url.removeprefix(server.url)
    learner = Learner(new_visitor().open(address), t)
    assert "Residuals" in learner.text() and "1 of 15 done" in learner.text()
    learner.press(t("learn.back"))
    assert "You predicted it" in learner.text()
    learner.page.locator(".lx-term", has_text="mean squared error").click()
    assert "Square each residual" in learner.page.locator(".lx-definition").inner_text()
