"""Every page's controls, beside a plain Streamlit page: `python -m benchmarks.browser [ROWS ...]`.

A time runs from the input event to the first animation frame after the new picture is drawn.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import first_chart
from tests.support.awkward import linear
from tests.support.browser import CHROMIUM, FLAGS, RUN_APP, Explorer, serving

REPEATS = 9
WINDOW = {"viewport": {"width": 1366, "height": 768}, "locale": "en-US"}
# Page, tab, control, and the baseline's view for the same job.
CONTROLS = [
    ("Correlation", "Matrix", "click", "line"),
    ("Correlation", "Pearson's r", "drag", "line"),
    ("Correlation", "Covariance", "drag", "line"),
    ("Fit", "Your line", "tilt", "line"),
    ("Fit", "Your line", "drag", "line"),
    ("Fit", "Leverage", "drag", "line"),
    ("Fit", "Collinearity", "twin", "degree"),
    ("Descent", "Loss surface", "step", "descent"),
    ("Descent", "Loss surface", "rate", "descent"),
    ("Descent", "Race", "momentum", "descent"),
    ("Descent", "Standardizing", "share", "descent"),
    ("Descent", "Many features", "rate", "descent"),
    ("Learning rate", "Too small", "rate", "descent"),
    ("Overfitting", "Training", "degree", "degree"),
    ("Overfitting", "Training", "extra", "degree"),
    ("Regularization", "Coefficient paths", "alpha", "alpha"),
    ("Regularization", "Circle", "alpha", "alpha"),
    ("Model", "What it says", "effect", "line"),
]

TIME_OURS = """async ([name, repeats]) => {
    const root = document.querySelector('[data-testid=live-chart]'), { chart } = root;
    const frame = () => new Promise(requestAnimationFrame);
    const calm = async () => { do await frame(); while (!chart.channel.idle); };
    let move, release;
    if (name === 'drag') {
        const stage = root.querySelector('.lx-stage'), { panel } = stage, box = stage.getBoundingClientRect();
        const layer = panel.spec.layers.find((layer) => layer.on_drag);
        if (!layer) return null;
        const [x, y] = panel.view.project(layer.x[0], layer.y[0]);
        const fire = (kind, dy) => stage.dispatchEvent(
            new PointerEvent(kind, { pointerId: 1, clientX: box.left + x, clientY: box.top + y + dy }));
        fire('pointerdown', 0);
        [move, release] = [(i) => fire('pointermove', 5 + 3 * i), () => fire('pointerup', 0)];
    } else if (name === 'click') {
        move = (i) => chart.channel.gesture({ name: 'pick_cell', x: 1 + (i % 8), y: 9 });
        release = () => chart.channel.gesture({ name: 'pick_cell', x: 0, y: 9 });
    } else if (name === 'effect') {
        const list = root.querySelector('[data-control=effect] select');
        move = (i) => { list.selectedIndex = (i + 1) % list.length; list.onchange(); };
        release = () => {};
    } else {
        const control = name === 'step' ? '.lx-player' : `[data-control=${name}]`;
        const input = root.querySelector(`${control} input`);
        const first = Math.min(input.valueAsNumber + 1, input.max - repeats);
        input.dispatchEvent(new PointerEvent('pointerdown'));
        move = (i) => { input.value = first + i; input.dispatchEvent(new Event('input')); };
        release = () => ['pointerup', 'change'].forEach((kind) => input.dispatchEvent(new Event(kind)));
    }
    const times = [];
    for (let i = 0; i < repeats; i++) {
        await new Promise((resolve) => setTimeout(resolve, 100));
        await frame();
        const start = performance.now();
        move(i);
        await calm();
        times.push(performance.now() - start);
    }
    release();
    await calm();
    return { times, local: chart.isLocal(name) };
}"""
WATCH_BASELINE = """() => {
    const run = () => document.querySelector('.js-plotly-plot')?._fullLayout?.meta, before = run();
    window.took = new Promise((resolve) => document.addEventListener('keydown', async () => {
        const start = performance.now();
        do await new Promise(requestAnimationFrame); while ((run() ?? before) === before);
        resolve(performance.now() - start);
    }, { once: true, capture: true }));
}"""
# Frames in which the picture changed, per second, over three seconds of play.
PLAY_OURS = """async () => {
    const { chart } = document.querySelector('[data-testid=live-chart]'), seen = new Set();
    chart.player.toggle.click();
    const start = await new Promise(requestAnimationFrame);
    let now = start;
    while (now - start < 3000) {
        now = await new Promise(requestAnimationFrame);
        seen.add(chart.positions.step);
    }
    chart.player.toggle.click();
    return (1000 * seen.size) / (now - start);
}"""
PLAY_BASELINE = """async () => {
    const plot = document.querySelector('.js-plotly-plot'), times = [];
    plot.on('plotly_animatingframe', () => times.push(performance.now()));
    plot.querySelector('.updatemenu-button').dispatchEvent(new MouseEvent('click'));
    await new Promise((resolve) => setTimeout(resolve, 3000));
    return (1000 * (times.length - 1)) / (times.at(-1) - times[0]);
}"""
DRAWN = "[data-testid=live-chart][data-drawn]"
BASELINE_DRAWN = ".js-plotly-plot .main-svg .xtick, .js-plotly-plot .gl-container canvas"


def milliseconds_until(page: Page, selector: str, action) -> float:
    start = time.perf_counter()
    action()
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector)
    return 1000 * (time.perf_counter() - start)


def measure_ours(browser: Browser, url: str, file: Path) -> dict:
    page = browser.new_page(**WINDOW)
    page.set_default_timeout(180_000)
    explorer, found = Explorer(page, url), {}
    explorer.open("/")
    drawn_again = f'{DRAWN}:not([data-drawn="1"])'
    found["upload"] = milliseconds_until(
        page, drawn_again, lambda: page.set_input_files("input[type=file]", file)
    )
    switches, current = {}, None
    for name, tab, control, _ in CONTROLS:
        if name != current:
            link = explorer.settle().page.get_by_test_id("stTopNavLink").filter(has_text=name).first
            key = name.lower().replace(" ", "_")
            switches[name] = milliseconds_until(
                page, f".st-key-chart-{key} {DRAWN}", lambda link=link: link.dispatch_event("click")
            )
            current = name
        explorer.settle().tab(tab)
        if control == "step":
            found["playback"] = page.evaluate(PLAY_OURS)
        if timed := explorer.settle().page.evaluate(TIME_OURS, [control, REPEATS]):
            found[name, tab, control] = statistics.median(timed["times"]), timed["local"]
    page.close()
    return found | {"switches": switches}


def measure_baseline(browser: Browser, url: str, file: Path, rows: int) -> dict:
    page = browser.new_page(**WINDOW)
    page.set_default_timeout(300_000)
    page.goto(url)
    page.wait_for_selector("input[type=file]", state="attached")
    found = {
        "upload": milliseconds_until(
            page, BASELINE_DRAWN, lambda: page.set_input_files("input[type=file]", file)
        )
    }
    for view in ("degree", "alpha", "descent", "line"):
        page.get_by_test_id("stRadio").get_by_text(view).click()
        slider = page.get_by_role("slider", name={"line": "slope", "descent": "rate"}.get(view, view))
        slider.wait_for(state="attached")
        page.wait_for_timeout(3000 + rows / 50 * (view == "line"))
        times = []
        for _ in range(REPEATS if rows < 100_000 else 3):
            page.evaluate(WATCH_BASELINE)
            slider.press("ArrowRight")
            times.append(page.evaluate("window.took"))
            page.wait_for_timeout(300)
        found[view] = statistics.median(times)
        if view == "descent":
            found["playback"] = page.evaluate(PLAY_BASELINE)
    page.close()
    return found


def report(results: dict[int, tuple[dict, dict]]) -> None:
    def row(label: str, cells: list[str]) -> None:
        print(f"| {label} | {' | '.join(cells)} |")

    def against(ours: float, theirs: float, ratio: float) -> str:
        return f"{ours:,.0f} / {theirs:,.0f} = **{ratio:.1f}×**"

    row("Ours / baseline, in ms", [f"{rows:,} rows" for rows in results])
    row("---", ["--:"] * len(results))
    pairs = list(results.values())
    row(
        "3D playback, in frames/s",
        [against(a["playback"], b["playback"], a["playback"] / b["playback"]) for a, b in pairs],
    )
    for name, tab, control, view in CONTROLS:
        key = name, tab, control
        route = "in the browser" if pairs[0][0][key][1] else "through Python"
        cells = [
            against(a[key][0], b[view], b[view] / a[key][0]) if key in a else "not editable" for a, b in pairs
        ]
        row(f"{name}, {tab}: `{control}`, {route}", cells)
    row("Upload to chart", [against(a["upload"], b["upload"], b["upload"] / a["upload"]) for a, b in pairs])
    for name in pairs[0][0]["switches"]:
        row(f"First switch to {name}", [f"{a['switches'][name]:,.0f}" for a, _ in pairs])


def main() -> None:
    sizes = [int(argument) for argument in sys.argv[1:]] or [200, 5_000, 1_000_000]
    plain = [*RUN_APP[:-1], str(Path(__file__).with_name("baseline_app.py"))]
    results = {}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        # The baseline runs outside the checkout, with Streamlit's own defaults but for privacy.
        private = {"STREAMLIT_SERVER_ADDRESS": "localhost", "STREAMLIT_BROWSER_GATHER_USAGE_STATS": "false"}
        environment = private | {"PYTHONPATH": str(Path(__file__).parents[1])}
        with serving() as ours, serving(plain, cwd=folder, env=environment) as baseline:
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
            for rows in sizes:
                file = Path(folder, "data.csv")
                file.write_bytes(linear(rows, 9))
                results[rows] = (
                    measure_ours(browser, ours.url, file),
                    measure_baseline(browser, baseline.url, file, rows),
                )
            report(results)
            print()
            first_chart.compare(browser, ours.url)


if __name__ == "__main__":
    main()
