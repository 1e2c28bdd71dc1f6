"""The 3D descent: playback, the camera, and what stands in without WebGL."""

import numpy as np
import pytest
from playwright.sync_api import expect

EYE = "stage => stage.panel.plot._fullLayout.scene._scene.getCamera().eye"
# Where Plotly's own WebGL matrices put a point, to hold our overlay's projection against.
PLOTLY_PIXEL = """(stage, point) => {
    const scene = stage.panel.plot._fullLayout.scene._scene;
    const { model, view, projection } = scene.glplot.cameraParams;
    const times = (m, v) => v.map((_, row) => v.reduce((sum, part, i) => sum + m[4 * i + row] * part, 0));
    const scaled = [...point.map((value, i) => value * scene.dataScale[i]), 1];
    const [x, y, , w] = times(projection, times(view, times(model, scaled)));
    const box = stage.getBoundingClientRect();
    return [box.left + (box.width * (1 + x / w)) / 2, box.top + (box.height * (1 - y / w)) / 2];
}"""


def step_of(explorer):
    return int(explorer.chart.get_attribute("data-step"))


def orbit(explorer):
    box = explorer.stage("surface").bounding_box()
    explorer.page.mouse.move(box["x"] + 200, box["y"] + 150)
    explorer.page.mouse.down()
    explorer.page.mouse.move(box["x"] + 290, box["y"] + 180, steps=3)
    explorer.page.mouse.up()
    return explorer.settle().stage("surface").evaluate(EYE)


def test_play_advances_and_pause_holds(explorer):
    explorer.open("/descent?step=0&speed=0.5")
    first = explorer.stat("Loss J")
    explorer.chart.get_by_role("button", name="Play").click()
    explorer.page.wait_for_function("document.querySelector('[data-step]').dataset.step >= 2")
    paused = step_of(explorer.press("Pause"))
    assert explorer.stat("Loss J") < first
    assert step_of(explorer.settle()) == paused
    assert f"step={paused}" in explorer.page.url


def test_the_camera_turns_during_play_and_stays_through_every_control(explorer):
    before = explorer.open("/descent?speed=0.25").stage("surface").evaluate(EYE)
    explorer.press("Play")
    turned = orbit(explorer)
    assert turned != pytest.approx(before, abs=0.1)
    explorer.press("Pause").slide("rate", 20).slide("tol", 1).click("map", 14, 3).press("Zigzag down")
    explorer.slider("standardize").check()
    assert explorer.settle().stage("surface").evaluate(EYE) == pytest.approx(turned, abs=1e-6)


def test_the_overlay_lies_on_the_surface_after_orbit_and_resize(explorer):
    orbit(explorer.open("/descent"))
    for width in (1366, 1000):
        explorer.page.set_viewport_size({"width": width, "height": 700})
        stage = explorer.settle().settle().stage("surface")
        for point in ([3.0, -1.5, 70.0], [15.0, 4.0, 10.0]):
            np.testing.assert_allclose(
                explorer.pixel("surface", *point), stage.evaluate(PLOTLY_PIXEL, point), atol=1.5
            )


def test_presenting_fills_the_screen_keeps_the_formula_and_holds_the_keys(explorer):
    explorer.open("/descent?step=3&speed=0.25").press("Present")
    assert explorer.page.evaluate("Boolean(document.fullscreenElement)")
    assert explorer.chart.bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 768}
    expect(explorer.chart.locator(".lx-formula math").first).to_be_in_viewport(ratio=1)
    keys = explorer.page.keyboard
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        keys.press(key)
    assert step_of(explorer) == 4
    keys.press("Space")
    expect(explorer.chart.get_by_role("button", name="Pause")).to_be_visible()
    keys.press("Space")
    for key in ["Shift+Tab"] * 3 + ["Tab"] * 6:
        keys.press(key)
        assert explorer.page.evaluate("document.activeElement.matches('body, .lx-chart *')")
    keys.press("Escape")
    assert explorer.settle().chart.bounding_box()["y"] > 100
    assert not explorer.page.evaluate("Boolean(document.fullscreenElement)")


def test_space_plays_after_a_click_on_a_preset_or_a_switch(explorer):
    explorer.open("/descent?tab=race&speed=0.25")
    for control in (explorer.chart.locator(".lx-preset").first, explorer.slider("standardize")):
        control.click()
        explorer.settle().page.keyboard.press("Space")
        explorer.press("Pause")


def test_reduced_motion_plays_in_whole_steps(new_visitor):
    explorer = new_visitor(reduced_motion="reduce").open("/descent?tab=course").press("Play")
    assert explorer.chart.evaluate("root => root.chart.player.frame && root.chart.positions.step % 1") == 0


def test_without_webgl_a_flat_view_stands_in(explorer):
    explorer.page.add_init_script(
        """const real = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
            return kind.includes("webgl") ? null : real.call(this, kind, ...rest);
        };"""
    )
    explorer.open("/descent")
    assert "no WebGL" in explorer.chart.locator(".lx-notice").inner_text()
    assert explorer.stage("surface").count() == 0
    assert explorer.stage("map").bounding_box()["height"] > 300
    assert "Observed against fitted" in explorer.open("/fit?tab=plane").stage("plane").get_attribute(
        "aria-label"
    )
