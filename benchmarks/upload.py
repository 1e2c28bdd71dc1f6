"""From a file's bytes to a fit, against pandas and statsmodels: `python -m benchmarks.upload`.

pandas is told how each messy file was saved; `read_table` has to find that out.
"""

import io
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm

from linreg_app.tables import read_table
from linreg_core import fit_ols

REPEATS = 7
FEATURES = [f"x{number}" for number in range(1, 10)]


@dataclass(frozen=True)
class Upload:
    label: str
    data: bytes
    pandas_options: dict[str, Any] = field(default_factory=dict)


def sample(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(rows, len(FEATURES))), columns=FEATURES)
    return frame.assign(y=frame.to_numpy() @ rng.normal(size=len(FEATURES)) + rng.normal(size=rows))


def clean(rows: int, float_format: str | None, label: str) -> Upload:
    return Upload(
        f"{rows:,} × 10, {label}", sample(rows).to_csv(index=False, float_format=float_format).encode()
    )


def messy(rows: int) -> Upload:
    """A European export: a title, semicolons, decimal commas, thousands points, missing marks, a footnote."""
    frame = (sample(rows) * 2000).map(lambda value: f"{value:_.2f}".replace(".", ",").replace("_", "."))
    frame.loc[::97, "x1"] = ".."
    text = f"Größen\n\n{frame.to_csv(index=False, sep=';')}Quelle: Übung\n"
    options = {"sep": ";", "decimal": ",", "thousands": ".", "skiprows": 2, "nrows": rows, "na_values": ".."}
    return Upload(f"{rows:,} × 10, messy", text.encode("cp1252"), options | {"encoding": "cp1252"})


def ours(upload: Upload) -> np.ndarray:
    frame = read_table(upload.data, "upload.csv").frame.dropna()
    return fit_ols(frame[FEATURES].to_numpy(), frame["y"].to_numpy()).theta


def theirs(upload: Upload) -> np.ndarray:
    frame = pd.read_csv(io.BytesIO(upload.data), **upload.pandas_options).dropna()
    return sm.OLS(frame["y"], sm.add_constant(frame[FEATURES])).fit().params.to_numpy()


def seconds(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def main() -> None:
    print("| Input | MB | Ours (s) | pandas + statsmodels (s) | Speed-up |")
    print("|---|--:|--:|--:|--:|")
    for make in (
        partial(clean, 1_000, "%.6f", "clean"),
        partial(messy, 1_000),
        partial(clean, 1_000_000, "%.6f", "clean"),
        partial(clean, 1_000_000, None, "clean, 17 digits"),
        partial(messy, 1_000_000),
    ):
        upload = make()
        np.testing.assert_allclose(ours(upload), theirs(upload), rtol=1e-7, atol=1e-9)
        # Taking turns exposes both to the same load from other programs.
        times = [[seconds(partial(run, upload)) for run in (ours, theirs)] for _ in range(REPEATS)]
        our_best, their_best = np.min(times, axis=0)
        print(
            f"| {upload.label} | {len(upload.data) / 1e6:.1f} | {our_best:.3f} | {their_best:.3f} "
            f"| {their_best / our_best:.1f}× |",
            flush=True,
        )


if __name__ == "__main__":
    main()
