"""The wait for the first chart, beside an earlier commit's: `python -m benchmarks.first_chart [COMMIT]`.

Each load has an empty browser cache and a warm server, and the two versions take turns. A time runs from
the start of navigation until the start page's chart is drawn.
"""

import statistics
import subprocess
import sys
import tempfile

from playwright.sync_api import Browser, sync_playwright

from tests.support.browser import CHROMIUM, FLAGS, ROOT, serving

RELEASED = "24035b7"
REPEATS = 7
WATCH = """window.drawn = new Promise((resolve) => {
    const look = () => document.querySelector('[data-drawn]') && resolve(performance.now());
    new MutationObserver(look).observe(document, { subtree: true, attributeFilter: ['data-drawn'] });
})"""


def load(browser: Browser, url: str) -> tuple[float, float]:
    """Milliseconds on the clock, and of the page's main thread, which a busy machine changes less."""
    with browser.new_page(viewport={"width": 1366, "height": 768}, locale="en-US") as page:
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable")
        page.add_init_script(WATCH)
        page.goto(url, wait_until="commit")
        waited = page.evaluate("window.drawn")
        metrics = {
            metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]
        }
        return waited, 1000 * metrics["ThreadTime"]


def compare(browser: Browser, url: str, commit: str = RELEASED) -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        with serving(cwd=folder, env={"PYTHONPATH": folder}) as earlier:
            _, *rounds = [(*load(browser, url), *load(browser, earlier.url)) for _ in range(REPEATS + 1)]
    ours, our_cpu, theirs, their_cpu = map(statistics.median, zip(*rounds, strict=True))
    print(f"| First chart, in ms | Now | At {commit} | Ratio |\n|---|--:|--:|--:|")
    for label, now, before in (("Clock", ours, theirs), ("Main thread", our_cpu, their_cpu)):
        print(f"| {label} | {now:,.0f} | {before:,.0f} | **{before / now:.1f}×** |")


def main() -> None:
    with serving() as server, sync_playwright() as playwright:
        compare(playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS), server.url, *sys.argv[1:2])


if __name__ == "__main__":
    main()
