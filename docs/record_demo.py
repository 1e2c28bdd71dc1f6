"""Records the README's animation from the running app: `make demo`."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from linreg_app.paths import ASSETS
from linreg_app.tables.examples import Recipe, generated
from tests.support.browser import CHROMIUM, FLAGS, Explorer, serving

frames: list[Image.Image] = []
durations: list[int] = []


def capture(explorer: Explorer, milliseconds: int = 110) -> None:
    explorer.page.evaluate("document.activeElement.blur()")
    frames.append(Image.open(io.BytesIO(explorer.page.screenshot())).convert("RGB"))
    durations.append(milliseconds)


def descend(explorer: Explorer) -> None:
    capture(explorer.open("/descent?rate=0.89"), 1200)
    for step in range(26):
        explorer.chart.get_by_role("slider", name="Step", exact=True).fill(str(step))
        capture(explorer, 170)
    for azimuth in range(-58, -10, 6):
        explorer.chart.evaluate("(root, azimuth) => root.chart.orbit([azimuth, 34])", azimuth)
        capture(explorer.settle())


def drag_an_outlier(explorer: Explorer) -> None:
    points = generated(Recipe(rows=15)).frame
    x, y = points.loc[points["x"].idxmax(), ["x", "y"]]
    mouse = explorer.open("/fit?tab=leverage&rows=15").page.mouse
    mouse.move(*explorer.pixel("data", x, y))
    mouse.down()
    for height in np.linspace(y, points["y"].min(), 14):
        mouse.move(*explorer.pixel("data", x, height))
        capture(explorer.settle(), 140)
    mouse.up()
    durations[-1] = 800


def raise_alpha(explorer: Explorer) -> None:
    explorer.open("/regularization?data=diabetes")
    for position in range(20, 86, 4):
        capture(explorer.slide("alpha", position), 150)


if __name__ == "__main__":
    with serving() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        tab = Explorer(browser.new_page(viewport={"width": 1280, "height": 720}, locale="en-US"), server.url)
        for act in (descend, drag_an_outlier, raise_alpha):
            act(tab)
    first, *rest = (
        frame.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=300, dither=Image.Dither.NONE)
        for frame in frames
    )
    first.save(ASSETS / "pictures/demo.gif", save_all=True, append_images=rest, duration=durations, loop=0)
