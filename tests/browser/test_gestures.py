"""Each gesture, checked by the number that it leads to."""

import numpy as np
import pytest
from playwright.sync_api import expect

from linreg_app.tables.examples import Recipe, example, generated
from tests.support.browser import PHONE, PIXEL, as_number

FEW = generated(Recipe(rows=8)).frame
X, Y = FEW["x"].to_numpy(), FEW["y"].to_numpy()


def r_of(x, y):
    return pytest.approx(np.corrcoef(x, y)[0, 1], abs=0.01)


def test_a_dragged_point_moves_r_carries_to_other_pages_and_can_be_reset(explorer, new_visitor):
    explorer.open("/correlation?rows=8").drag("data", (X[0], Y[0]), (3, Y.min()))
    x, y = np.r_[3, X[1:]], np.r_[Y.min(), Y[1:]]
    assert explorer.stat("Pearson's r") == r_of(x, y)
    assert new_visitor().open("/correlation?rows=8").stat("Pearson's r") == r_of(X, Y)
    explorer.go("Fit").slider("reveal").check()
    assert explorer.settle().stat("Best R²") == pytest.approx(np.corrcoef(x, y)[0, 1] ** 2, abs=0.01)
    assert explorer.press("Reset points").go("Correlation").stat("Pearson's r") == r_of(X, Y)


def test_r_follows_before_the_point_is_let_go(explorer):
    mouse = explorer.open("/correlation?rows=8").page.mouse
    mouse.move(*explorer.pixel("data", X[0], Y[0]))
    mouse.down()
    mouse.move(*explorer.pixel("data", 3, Y.min()), steps=3)
    assert explorer.settle().stat("Pearson's r") == r_of(np.r_[3, X[1:]], np.r_[Y.min(), Y[1:]])


def test_click_adds_and_double_click_removes(explorer):
    explorer.open("/correlation?rows=8").click("data", -4, Y.max())
    assert explorer.stat("Pearson's r") == r_of(np.r_[X, -4], np.r_[Y, Y.max()])
    explorer.page.mouse.dblclick(*explorer.pixel("data", X[1], Y[1]))
    assert explorer.settle().stat("Pearson's r") == r_of(
        np.r_[np.delete(X, 1), -4], np.r_[np.delete(Y, 1), Y.max()]
    )


def test_points_by_keyboard(explorer):
    keys = explorer.open("/correlation?rows=8").page.keyboard
    keys.press("Tab")
    explorer.stage("data").focus()
    keys.press("n")
    keys.press("Delete")
    assert explorer.settle().stat("Pearson's r") == r_of(X[1:], Y[1:])
    keys.press("n")
    for _ in range(40):
        keys.press("ArrowDown")
    bottom = explorer.stage("data").evaluate(
        "stage => stage.panel.view.locate(0, stage.panel.view.box.bottom).y"
    )
    assert explorer.settle().stat("Pearson's r") == r_of(X[1:], np.r_[bottom, Y[2:]])


def test_a_finger_scrolls_over_a_point_and_drags_it_after_a_rest(new_visitor):
    phone = new_visitor(**PHONE).open("/correlation?rows=8")
    x, y = phone.pixel("data", X[0], Y[0])
    assert phone.swipe(*((x + 1, y - up) for up in range(0, 120, 20))).stat("Pearson's r") == r_of(X, Y)
    assert phone.pixel("data", X[0], Y[0])[1] < y - 50
    phone.swipe(phone.pixel("data", X[0], Y[0]), phone.pixel("data", X[0], Y.min()), rest=500)
    assert phone.stat("Pearson's r") == r_of(X, np.r_[Y.min(), Y[1:]])


def test_undo_and_reset_wait_for_the_release_and_do_not_move_the_panel(new_visitor):
    phone = new_visitor(viewport=PHONE["viewport"]).open("/fit?tab=r2&rows=8")
    stage = phone.chart.locator(".lx-stage").nth(1)
    stage.evaluate("stage => stage.scrollIntoView({ block: 'center' })")
    top, (x, y) = stage.bounding_box()["y"], stage.evaluate(PIXEL, [X[0], Y[0]])
    phone.page.mouse.move(x, y)
    phone.page.mouse.down()
    phone.page.mouse.move(x + 30, y)
    reset = phone.settle().chart.get_by_role("button", name="Reset points")
    assert not reset.count() and stage.bounding_box()["y"] == pytest.approx(top, abs=2)
    phone.page.mouse.up()
    expect(reset).to_be_attached()
    assert stage.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_links_tab_is_on_a_phones_screen(new_visitor):
    page = new_visitor(**PHONE).open("/fit?tab=collinear").page
    expect(page.get_by_role("tab", selected=True)).to_be_in_viewport(ratio=0.95)


def test_a_phones_page_menu_closes_and_its_closing_tap_adds_no_point(new_visitor):
    phone = new_visitor(**PHONE).open("/fit?rows=8")
    menu, opener = (phone.page.get_by_test_id(name) for name in ("stSidebar", "stExpandSidebarButton"))
    opener.tap()
    menu.get_by_text("Correlation").tap()
    expect(menu).to_have_attribute("data-collapsed", "true")
    phone.page.wait_for_url("**/correlation*")
    empty = phone.settle().pixel("data", X.max(), Y.min())
    opener.tap()
    expect(menu).to_have_attribute("data-collapsed", "false")
    phone.page.touchscreen.tap(*empty)
    expect(menu).to_have_attribute("data-collapsed", "true")
    assert phone.settle().stat("Pearson's r") == r_of(X, Y)


def test_two_clicks_on_one_picture_remove_the_two_points_clicked(explorer):
    explorer.open("/correlation?rows=8")
    click_before_any_answer(explorer, "data", [explorer.pixel("data", X[i], Y[i]) for i in (1, 1, 5, 5)])
    assert explorer.stat("Pearson's r") == r_of(np.delete(X, [1, 5]), np.delete(Y, [1, 5]))


def test_two_clicks_in_checks_leave_out_the_two_rows_clicked(explorer):
    explorer.open("/model?rows=8&tab=checks")
    shown = "stage => ['x', 'y', 'ids'].map((name) => [...stage.panel.spec.layers[0][name]])"
    x, y, rows = explorer.stage("shape").evaluate(shown)
    click_before_any_answer(explorer, "shape", [explorer.pixel("shape", x[i], y[i]) for i in (1, 5)])
    assert set(rows) - set(explorer.stage("shape").evaluate(shown)[2]) == {2, 6}


def click_before_any_answer(explorer, panel, pixels):
    explorer.stage(panel).evaluate(
        """(stage, pixels) => {
            for (const [clientX, clientY] of pixels) for (const kind of ['pointerdown', 'pointerup']) {
                stage.dispatchEvent(new PointerEvent(kind, { pointerId: 1, clientX, clientY }));
            }
        }""",
        pixels,
    )
    explorer.settle()


def test_the_r_slider_acts_while_it_is_held(explorer):
    box = explorer.open("/correlation").slider("r").bounding_box()
    explorer.page.mouse.move(box["x"] + box["width"] - 20, box["y"] + box["height"] / 2)
    explorer.page.mouse.down()
    explorer.page.mouse.move(box["x"] - 5, box["y"] + box["height"] / 2, steps=8)
    assert explorer.settle().stat("Pearson's r") == -1


def test_a_matrix_cell_picks_x_and_y(explorer):
    frame = example("diabetes").frame
    explorer.open("/correlation?tab=matrix&data=diabetes").click("matrix", 4, 5)
    assert as_number(explorer.caption()) == r_of(frame["tc"], frame["ldl"])
    assert "x=tc" in explorer.page.url and "y=ldl" in explorer.page.url


def test_guess_the_r(explorer):
    explorer.open("/correlation?tab=guess").slide("guess", 150).press("Check")
    assert explorer.stat("Your miss") == pytest.approx(abs(explorer.stat("Pearson's r") - 0.5))
    assert explorer.press("Next").stat("Round") == 2


def test_handles_and_sliders_move_the_own_line(explorer):
    explorer.open("/fit?rows=8&tilt=0&height=10&grips=-4_4&reveal=0")
    assert explorer.stat("Your MSE") == pytest.approx(np.mean((Y - 10) ** 2), rel=1e-3)
    explorer.drag("data", (4, 10), (4, 14))
    assert explorer.stat("Your MSE") == pytest.approx(np.mean((Y - 12 - X / 2) ** 2), rel=0.03)
    explorer.slide("tilt", 0)
    slope, height = (
        as_number(explorer.slider(name).get_attribute("aria-valuetext")) for name in ("tilt", "height")
    )
    assert explorer.stat("Your MSE") == pytest.approx(np.mean((Y - height - slope * X) ** 2), rel=2e-3)
    explorer.slider("reveal").check()
    assert explorer.stat("Best MSE") == pytest.approx(
        np.mean((Y - np.polyval(np.polyfit(X, Y, 1), X)) ** 2), rel=1e-3
    )


def test_a_dragged_outlier_turns_the_line(explorer):
    edge = X.argmax()
    explorer.open("/fit?rows=8&tab=leverage").drag("data", (X[edge], Y[edge]), (X[edge], Y.min()))
    assert explorer.stat("Slope") == pytest.approx(
        np.polyfit(X, np.where(np.arange(8) == edge, Y.min(), Y), 1)[0], abs=0.02
    )
    assert f"Row {edge + 1} " in explorer.caption()


def test_any_house_prices_fit_exactly(explorer):
    explorer.open("/fit?tab=normal&table=houses&step=end").slide("price1", 0)
    predictions = explorer.chart.locator(".lx-now .lx-matrix").inner_text().split()
    assert predictions == ["50", "135", "260", "175", "145"]


def test_collinearity_swings_theta_and_ridge_steadies_it(explorer):
    apart = explorer.open("/fit?tab=collinear").slide("twin", 0).stat("σ of θ₁, least squares")
    assert explorer.stat("Condition number of XᵀX") == 1
    assert explorer.slide("twin", 9).stat("Condition number of XᵀX") == 1999
    assert explorer.stat("σ of θ₁, least squares") > 10 * apart
    assert explorer.slide("alpha", 5).stat("σ of θ₁, Ridge") < apart
    assert "singular" in explorer.slide("twin", 11).caption()


@pytest.mark.parametrize(("tab", "stat"), [("surface", "Loss J"), ("race", "J: Batch")])
def test_a_click_on_the_map_sets_the_start(explorer, tab, stat):
    explorer.open(f"/descent?rows=8&standardize=0&tab={tab}").click("map", 14, 3)
    explorer.chart.get_by_role("slider", name="Step", exact=True).fill("0")
    assert explorer.stat(stat) == pytest.approx(np.mean((14 + 3 * X - Y) ** 2) / 2, rel=0.05)


def test_stepping_through_the_worked_example(explorer):
    explorer.open("/descent?tab=course&example=2&step=2").press("Step forward")
    assert explorer.chart.locator(".lx-current").inner_text().split()[:3] == ["3", "0.512", "1.536"]
    assert explorer.press("Step back").stat("Loss J") == 4.096


def test_the_rate_slider_crosses_the_limit(explorer):
    design = np.c_[np.ones(8), X]
    limit = 2 / np.linalg.eigvalsh(design.T @ design / 8)[-1]
    assert explorer.open("/learning-rate?rows=8&standardize=0").stat("Stability limit") == pytest.approx(
        limit, rel=5e-3
    )
    named = [explorer.slide("rate", position).caption().split(":")[0] for position in (0, 25, 50, 68)]
    assert named == ["Crawling", "Smooth", "Zigzag", "Diverging"]


def test_the_degree_slider_overfits_and_alpha_tames_it(explorer):
    straight = explorer.open("/overfitting").slide("degree", 0).stat("Training R²")
    assert explorer.slide("degree", 14).stat("Training R²") > straight
    assert explorer.stat("Validation R²") < 0
    assert explorer.slide("alpha", 8).stat("Validation R²") > 0.3


def test_the_alpha_slider_counts_zeros(explorer):
    explorer.open("/regularization?data=diabetes")
    assert explorer.slide("alpha", 0).stat("Zeros: Lasso") == 0
    assert explorer.slide("alpha", explorer.slider("alpha").get_attribute("max")).stat("Zeros: Lasso") == 10
    assert explorer.stat("Zeros: Ridge") == 0


def test_one_click_goes_on_with_powers_of_x(explorer):
    explorer.open("/regularization?data=engel").page.get_by_role("button", name="Use powers of x").click()
    explorer.chart.wait_for()
    assert "of 6 coefficients" in explorer.settle().caption()
