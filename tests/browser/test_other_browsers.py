"""Drawing, dragging, saving and the offline files in Firefox and in WebKit, which Safari is built on."""

import base64
import io
import os
import shutil
import subprocess
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from linreg_app import fit
from linreg_app.tables.examples import Recipe, generated
from tests.support.browser import IS_SETTLED, PIXEL, as_number, needed

FEW = generated(Recipe(rows=8)).frame
X, Y = FEW["x"].to_numpy(), FEW["y"].to_numpy()
DATA_BLUE = (0, 105, 168)
# Keeps what the page offers as a download, since drivers differ in where files go.
CATCH_DOWNLOADS = """URL.createObjectURL = (blob) => {
    Object.assign(new FileReader(), { onload() { window.saved = this.result; } }).readAsDataURL(blob);
};
HTMLAnchorElement.prototype.click = () => {};"""


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needed(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(needed(shutil.which("geckodriver"), "geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    program = needed(shutil.which("WebKitWebDriver"), "WebKitWebDriver")
    # It has no headless mode. Xvfb picks a free display and prints its number.
    command = [needed(shutil.which("Xvfb"), "Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Visitor:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def wait_for(self, expression):
        wait = WebDriverWait(self.driver, 60, poll_frequency=0.02)
        return wait.until(lambda driver: driver.execute_script(f"return {expression}"))

    def open(self, path):
        self.driver.get(f"{self.url}{path}&lang=en")
        return self.settle()

    def open_file(self, file):
        self.driver.get(file.as_uri())
        self.wait_for(
            "document.querySelector('figure') && !document.querySelector('figure:not(:has([data-drawn]))')"
        )
        return self

    def settle(self):
        self.wait_for(f"({IS_SETTLED})()")
        return self

    def first_stat(self):
        return as_number(self.find(".lx-stat strong").text)

    def pixel(self, *point):
        script = f"return ({PIXEL})(...arguments)"
        return [round(part) for part in self.driver.execute_script(script, self.find(".lx-stage"), point)]

    def download(self, place_in_menu):
        self.driver.execute_script(f"window.saved = null; {CATCH_DOWNLOADS}")
        self.find('[aria-label="Download"]').click()
        self.find(f".lx-menu > :nth-child({place_in_menu})").click()
        return base64.b64decode(self.wait_for("window.saved").partition(",")[2])


@pytest.fixture(scope="module", params=[firefox, webkit])
def visitor(request, server):
    with request.param() as driver:
        driver.set_window_size(1366, 900)
        yield Visitor(driver, server.url)


def pixels_of(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), float)


def blue_pixels(pixels):
    return (np.abs(pixels - DATA_BLUE).max(axis=2) < 45).sum()


def test_a_point_is_dragged_and_the_saved_picture_holds_the_chart(visitor):
    visitor.open("/correlation?rows=8")
    actions = ActionBuilder(visitor.driver)
    mouse = actions.pointer_action.move_to_location(*visitor.pixel(X[0], Y[0])).pointer_down()
    mouse.move_to_location(*visitor.pixel(3, Y.min())).pointer_up()
    actions.perform()
    r = np.corrcoef(np.r_[3, X[1:]], np.r_[Y.min(), Y[1:]])[0, 1]
    assert visitor.settle().first_stat() == pytest.approx(r, abs=0.02)

    pixels = pixels_of(visitor.download(1))
    height, width, _ = pixels.shape
    assert blue_pixels(pixels[: height * 3 // 4, width // 20 : width * 2 // 3]) > 8 * 100  # eight dots
    assert (pixels[: height // 4, width * 4 // 5 :].max(axis=2) < 120).any()  # the read-outs' text

    visitor.find('[aria-label="Copy link"]').click()
    assert visitor.find(".lx-message").text.startswith("Link copied.")


def test_a_long_drag_stays_within_the_limit_on_history_writes(visitor):
    visitor.open("/correlation?rows=8")
    visitor.driver.execute_script("for (let i = 1; i <= 300; i++) history.pushState({}, '', `?r=${i}`)")
    visitor.wait_for("location.search === '?r=300'")


def test_a_downloaded_view_and_a_report_work_with_no_server(visitor, tmp_path):
    loss = visitor.open("/descent?step=2").first_stat()
    (view := tmp_path / "view.html").write_bytes(visitor.download(2))
    visitor.open_file(view).find('[aria-label="Step forward"]').click()
    assert visitor.first_stat() < loss

    (report := tmp_path / "report.html").write_text(fit(FEW, "y ~ x").report(), encoding="utf-8")
    stage = visitor.open_file(report).find(".lx-stage")
    visitor.driver.execute_script("arguments[0].scrollIntoView()", stage)
    left, width, height = (round(stage.rect[name]) for name in ("x", "width", "height"))

    def is_on_screen(driver):
        return blue_pixels(pixels_of(driver.get_screenshot_as_png())[:height, left : left + width]) > 20

    # WebKit's screenshot may lag behind the scroll.
    assert WebDriverWait(visitor.driver, 20).until(is_on_screen)
