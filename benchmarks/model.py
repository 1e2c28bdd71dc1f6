"""A model from Python against statsmodels' formulas, and the model page on a table of 1,000 terms.

Run with `python -m benchmarks.model`. Give the path of another checkout to time its page in the same run.
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from playwright.sync_api import sync_playwright

import linreg_app
from tests.support.browser import CHROMIUM, FLAGS, ROOT, Explorer, serving

FORMULA = "wage ~ schooling + age + I(age**2) + region + year + hours"


def survey(rows):
    rng = np.random.default_rng(rows)
    frame = pd.DataFrame(
        {
            "schooling": rng.integers(8, 21, rows),
            "age": rng.integers(18, 66, rows),
            "region": rng.choice(
                ["North", "South", "East", "West", "Abroad"], rows, p=[0.4, 0.3, 0.2, 0.08, 0.02]
            ),
            "year": rng.integers(1995, 2025, rows),
            "hours": rng.lognormal(3.5, 0.3, rows).round(1),
        }
    )
    return frame.assign(wage=(frame["schooling"] + frame["age"] / 5) * rng.lognormal(0, 0.4, rows))


def five_large_categories(rows=5000):
    """With x, 996 terms."""
    rng = np.random.default_rng(0)
    codes = {name: rng.permutation(rows) % 200 for name in "abcde"}
    x = rng.normal(size=rows).round(3)
    y = 3 * x + sum(rng.normal(size=200)[code] for code in codes.values()) + rng.normal(size=rows)
    levels = {name: np.char.add(name, code.astype(str)) for name, code in codes.items()}
    return pd.DataFrame({"x": x, **levels, "y": y.round(3)})


def best_seconds(work, repeats):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def from_python():
    print("| Rows | `linreg_app.fit` | statsmodels | Ratio |\n|--:|--:|--:|--:|")
    for rows, repeats in ((200, 30), (5000, 30), (1_000_000, 3)):
        frame = survey(rows)
        ours = best_seconds(lambda frame=frame: linreg_app.fit(frame, FORMULA).coefficients, repeats)
        theirs = best_seconds(lambda frame=frame: smf.ols(FORMULA, frame).fit().conf_int(), repeats)
        print(
            f"| {rows:,} | {1000 * ours:.3g} ms | {1000 * theirs:,.4g} ms | {theirs / ours:.1f}× |",
            flush=True,
        )


def page_seconds(browser, checkout):
    """Until the lasso's coefficients, until its held-out error, and for a typed prediction."""
    with serving(cwd=checkout, env={"PYTHONPATH": str(checkout)}) as server:
        explorer = Explorer(
            browser.new_page(viewport={"width": 1366, "height": 768}, locale="en-US"), server.url
        )
        page = explorer.page
        page.set_default_timeout(600_000)
        explorer.open("/data").upload(five_large_categories().to_csv(index=False).encode()).go("Model")
        for name in "abcde":
            page.get_by_role("combobox", name="Features").fill(name)
            page.get_by_role("option", name=name, exact=True).click()
            page.keyboard.press("Escape")
            explorer.settle()
        page.get_by_role("combobox", name="Method").click()
        start = time.perf_counter()
        page.get_by_role("option", name="Lasso").click()
        explorer.chart.get_by_text("Terms kept").wait_for()
        coefficients = time.perf_counter() - start
        explorer.chart.get_by_text("it typically misses").wait_for()
        held_out = time.perf_counter() - start
        explorer.settle().tab("Predict")
        box, card = page.get_by_label("Value of feature 1"), page.locator(".lx-prediction strong").first
        typed = []
        for value in ("1", "-1", "0.5"):
            before = card.inner_text()
            box.fill(value)
            start = time.perf_counter()
            box.press("Enter")
            page.wait_for_function(
                "old => document.querySelector('.lx-prediction strong')?.innerText !== old", arg=before
            )
            typed.append(time.perf_counter() - start)
            explorer.settle()
        page.close()
    return coefficients, held_out, float(np.median(typed))


def on_the_page(checkouts):
    print(
        "\n| Checkout | Lasso's coefficients | Its held-out error | A typed prediction |\n|---|--:|--:|--:|"
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        for name, checkout in checkouts.items():
            print(
                f"| {name} | " + " | ".join(f"{s:.2f} s" for s in page_seconds(browser, checkout)) + " |",
                flush=True,
            )


if __name__ == "__main__":
    from_python()
    on_the_page({"This one": ROOT} | {Path(path).name: Path(path).resolve() for path in sys.argv[1:]})
