"""Every view fits its screen and passes axe-core, in both themes and languages."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.visit import VIEWS

OUR_MARKUP = ".lx-frame, .lx-words"
OVERFLOWING = """root =>
    [...root.querySelectorAll('.lx-side, .lx-board, .lx-stat *, .lx-caption, .lx-panel, .lx-formula')]
    .filter((node) => node.scrollWidth > node.clientWidth + 1 && node.clientWidth
        || node.matches('.lx-side, .lx-board') && node.scrollHeight > node.clientHeight + 1)
    .map((node) => node.className + node.textContent.slice(0, 40))"""


def each_tab(explorer, page):
    tabs = explorer.open("/" + page.replace("_", "-")).page.get_by_role("tab")
    for i in range(tabs.count()):
        yield explorer.tab(tabs.nth(i).inner_text()) if i else explorer


@pytest.mark.parametrize("page", list(dict(VIEWS)))
@pytest.mark.parametrize(("theme", "locale"), [("light", "en-US"), ("dark", "zh-CN")])
def test_fits_a_laptop_and_has_no_serious_accessibility_fault(new_visitor, page, theme, locale):
    for explorer in each_tab(new_visitor(color_scheme=theme, locale=locale), page):
        box = explorer.chart.bounding_box()
        assert box["y"] + box["height"] <= 768
        assert explorer.chart.locator(".lx-lesson").bounding_box()["y"] < 300
        assert explorer.chart.evaluate(OVERFLOWING) == []
        faults = Axe().run(explorer.page, context=OUR_MARKUP).response["violations"]
        assert [
            (fault["id"], fault["nodes"][0]["html"])
            for fault in faults
            if fault["impact"] in ("serious", "critical")
        ] == []


@pytest.mark.parametrize("page", list(dict(VIEWS)))
def test_nothing_is_wider_than_a_phone(new_visitor, page):
    for explorer in each_tab(new_visitor(viewport={"width": 390, "height": 844}), page):
        assert explorer.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390


def test_a_change_of_theme_repaints_the_chart(explorer):
    pixels = "stage => stage.panel.moving.toDataURL()"
    light = explorer.open("/correlation").stage("data").evaluate(pixels)
    explorer.page.emulate_media(color_scheme="dark")
    explorer.page.wait_for_function(
        f"light => ({pixels})(document.querySelector('.lx-stage')) !== light", arg=light
    )
    assert explorer.chart.evaluate("root => root.chart.theme.color('data')") == "rgba(92,182,236,1)"
