"""The 3D descent: playback, the camera, and the surface."""

import numpy as np
import pytest
from playwright.sync_api import expect

EYE = "stage => stage.panel.view.eye"
# The colour of the lower canvas, which holds the surface, at a point in data units.
PAINT_AT = """(stage, point) => {
    const [x, y] = stage.panel.view.project(...point);
    return [...stage.panel.still.getContext('2d').getImageData(x, y, 1, 1).data];
}"""
# The texts that one painting writes outside the panel, and all that it writes.
WRITING = """(stage, camera) => {
    const { panel } = stage, context = panel.still.getContext('2d'), outside = [], all = [];
    context.fillText = (text) => {
        const half = context.measureText(text).width / 2;
        const ends = [-half, half].map((x) => context.getTransform().transformPoint({ x, y: 0 }));
        const [width, height] = panel.size;
        if (ends.some(({ x, y }) => x < 0 || y < 0 || x > width || y > height)) outside.push(text);
        all.push(text);
    };
    panel.chart.camera = camera;
    panel.repaint();
    return [outside, all];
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


def test_the_plane_is_painted_where_its_points_project_after_a_resize(explorer):
    explorer.open("/fit?tab=plane&data=penguins&camera=30_20")
    for width in (1366, 1000):
        explorer.page.set_viewport_size({"width": width, "height": 700})
        stage = explorer.settle().stage("plane")
        corners = stage.evaluate(
            "({ panel }) => [...'xyz'].map((a) => panel.spec.figure.surface[a].map((r) => [...r]))"
        )
        middle = np.mean(corners, axis=(1, 2))
        for point, is_green in ((middle, True), (np.add(middle, [0, 0, 2500]), False)):
            red, green, _, alpha = stage.evaluate(PAINT_AT, point.tolist())
            assert (alpha > 0 and green > red + 30) == is_green


def test_3d_axes_keep_their_titles_and_ticks_in_the_panel_from_every_side(explorer):
    stage = explorer.open("/descent?data=saratoga").stage("surface")
    for azimuth in range(-180, 180, 45):
        for elevation in (-10, 30, 88):
            outside, written = stage.evaluate(WRITING, [azimuth, elevation])
            assert not outside
            assert {"J", "θ₀, standardized", "θ₁, standardized"} < set(written) and len(written) >= 8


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
