"""Taking the guided path in a browser, with the mouse and the sliders alone."""

RIGHT_PREDICTIONS = {
    "mean": "mean",
    "residual": "negative",
    "line": "most",
    "predict": "times",
    "r": "much",
    "r2": "rises",
    "samples": "half",
    "loss": "squared",
    "slope": "falls",
    "descent": "same",
    "rate": "diverging",
    "features": "falls",
    "overfit": "rises_falls",
    "validate": "low",
    "penalty": "lasso",
}
_NEAREST_POSITION = """(root, [name, value]) => {
    const gaps = [...root.chart.data.scene.controls.find((control) => control.name === name).options]
        .map((option) => Math.abs(option - value));
    return gaps.indexOf(Math.min(...gaps));
}"""


class Learner:
    def __init__(self, explorer, t):
        self.explorer, self.page, self.t = explorer, explorer.page, t

    def text(self):
        return self.page.get_by_test_id("stMain").inner_text()

    def press(self, label):
        self._click(self.page.get_by_role("button", name=label, exact=True))

    def predict(self, stop, option):
        self._click(self.page.locator(f".st-key-predict-{stop.name}-{option} button").first)

    def _click(self, button):
        """Every button of the path changes the words on the screen."""
        before = self.text()
        button.click()
        changed = "before => document.querySelector('[data-testid=stMain]').innerText !== before"
        self.page.wait_for_function(changed, arg=before)
        self.explorer.settle()

    def is_in_sight(self, selector):
        top = self.page.locator(selector).bounding_box()["y"]
        return (
            self.page.get_by_test_id("stHeader").bounding_box()["height"]
            <= top
            < self.page.viewport_size["height"]
        )

    def overflow(self, *, vertical):
        """By how many pixels the page is too wide or, if `vertical`, its buttons too low."""
        wide = self.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth - main.clientWidth")
        box = self.page.locator(".st-key-way-on").bounding_box()
        return max(wide, vertical * (box["y"] + box["height"] - self.page.viewport_size["height"]))

    def slide_to(self, name, value):
        self.explorer.slide(name, self.explorer.chart.evaluate(_NEAREST_POSITION, [name, value]))

    def play_to_end(self):
        scrubber = self.explorer.chart.locator(".lx-player [type=range]")
        scrubber.fill(scrubber.get_attribute("max"))
        self.explorer.settle()

    def on(self, panel):
        self.explorer.stage(panel).scroll_into_view_if_needed()
        return self.explorer

    def do_task(self, stop):
        match stop.name:
            case "mean":
                self.slide_to("height", 167)
            case "residual":
                self.on("data").click("data", 154, 66)
            case "line":
                self.slide_to("tilt", 0.9)
                self.slide_to("height", 20)
            case "predict":
                self.slide_to("at", 260)
            case "r":
                self.on("data").drag("data", (346, 380), (346, 70))
            case "r2":
                self.on("residual").drag("residual", (156, 257), (156, 160))
            case "samples":
                self.slide_to("size", 80)
            case "loss":
                self.on("data").drag("data", (250, 240), (250, 20))
            case "slope":
                self.play_to_end()
            case "descent":
                self.on("map").click("map", 230, 110)
                self.play_to_end()
            case "rate":
                self.slide_to("rate", 1.05)
            case "features":
                area = self.t("examples.houses.columns.area")
                choice = self.explorer.chart.locator('[data-control="second"]')
                if choice.locator("select").count():
                    choice.locator("select").select_option(label=area)
                else:
                    choice.get_by_role("button", name=area).click()
                self.explorer.settle()
            case "overfit":
                self.slide_to("degree", 12)
            case "validate":
                self.slide_to("degree", 2)
            case "penalty":
                self.slide_to("alpha", 0.8)
