"""Fuzzing with atheris, for a bounded time and outside CI.

    pip install atheris
    python -m fuzz.run reader|formats|formula|project [SECONDS]

Only a Refusal may come out of any of them. The first input that raises anything else at each line of the
code is printed and saved in a temporary folder; turn it into a test. The exit status is 1 if there was one.
"""

import io
import os
import sys
import tempfile
import time
import traceback
import warnings
import zipfile
from collections.abc import Callable
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["linreg_app.tables", "linreg_app.analysis"]):
    from linreg_app.analysis import expressions, project_file, syntax
    from linreg_app.analysis.formula import parse_formula
    from linreg_app.tables import Area, ReadOptions, read_table
    from linreg_app.tables.errors import Refusal

import pyreadstat

from tests.tables.test_any_input import TABLES, assert_table_or_refusal
from tests.tables.test_formats import FRAME, LABELS, RECORDS

PROJECT = Path(__file__).parents[1] / "tests/analysis/version1.linreg"
MANIFEST = "linreg-project.json"
COLUMNS = read_table(b"y,x,g,day\n1,2,a,2024-01-02\n3,,b,2024-03-04\n4,0,a,\n9,-5,c,2025-01-01\n", "").frame
OPTIONS = [
    *[ReadOptions()] * 4,
    ReadOptions(turned=True),
    ReadOptions(header_row=2, rows=((1, True), (4, False))),
    ReadOptions(header_row=0, area=Area(2, 2, 5, 3)),
    ReadOptions(types=(("x", "date"), ("y", "number"), ("z", "number"))),
]
TEXTS = [
    b"x,1,2,3,4\ny,5,7,8,12\n",
    b"(1, 5), (2, 7)",
    b",a,,b,\ng,m,f,m,f\nN,1,2,3,4\nS,5,6,7,9\nE,1,1,1,1\nAll,7,9,11,14\n\nT 2\nu,v\n1,2\n3,4\n",
    b"x,y,,a,b\n1,2,,3,4\n5,6,,7,8\n2,2,,1,1\n4,4,,,\n",
    RECORDS.encode(),
]
FORMULAS = [
    b"log(y) ~ x * C(g) + I(x**2) + month(day) - 1",
    b"y ~ . - `x` + x:g",
    b'x >= 1e3 and g == "a" or not (day < "2024-02-01")',
    b"sqrt(abs(x)) / (y - 1) ** 2",
]


def reader(data: bytes) -> None:
    assert_table_or_refusal(data, OPTIONS[len(data) % len(OPTIONS)])


def formula(data: bytes) -> None:
    text = data.decode(errors="replace")
    if "~" in text:
        parse_formula(text, COLUMNS)
    else:
        expressions.evaluate(syntax.parse(text), COLUMNS)


def project(data: bytes) -> None:
    """A change to a zip seldom gets past its checksums, so other input replaces the sample's manifest."""
    if not data.startswith(b"PK"):
        packed = io.BytesIO()
        with zipfile.ZipFile(PROJECT) as sample, zipfile.ZipFile(packed, "w") as archive:
            for name in sample.namelist():
                archive.writestr(name, data if name == MANIFEST else sample.read(name))
        data = packed.getvalue()
    project_file.load(data)


def binary_tables(folder: Path) -> list[bytes]:
    pyreadstat.write_dta(FRAME, folder / "dta", variable_value_labels=LABELS)
    pyreadstat.write_sav(FRAME, folder / "sav", variable_value_labels=LABELS)
    return [(folder / "dta").read_bytes(), (folder / "sav").read_bytes(), FRAME.to_parquet(), TABLES[-1]]


def main(name: str, seconds: str = "120") -> None:
    folder = Path(tempfile.mkdtemp(prefix="fuzz-"))
    manifest = b"".join(zipfile.ZipFile(PROJECT).read(MANIFEST).split(b"\n"))
    targets: dict[str, tuple[Callable[[bytes], None], list[bytes]]] = {
        "reader": (reader, [*TABLES[:-1], *TEXTS]),
        "formats": (reader, binary_tables(folder)),
        "formula": (formula, FORMULAS),
        "project": (project, [manifest, PROJECT.read_bytes()]),
    }
    target, seeds = targets[name]
    (corpus := folder / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    found: set[str] = set()
    tries, end = 0, time.monotonic() + float(seconds)

    def attempt(data: bytes) -> None:
        nonlocal tries
        tries += 1
        try:
            target(data)
        except Refusal as refusal:
            str(refusal)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = next(frame for frame in reversed(frames) if "site-packages" not in frame.filename)
            if (place := f"{Path(own.filename).name}-{own.lineno}") not in found:
                found.add(place)
                (folder / place).write_bytes(data)
                print(f"FOUND {folder / place}: {error!r:.200}\n    {data!r:.400}", flush=True)
        if time.monotonic() > end:
            print(f"{tries:,} inputs, {len(found)} findings", flush=True)
            os._exit(bool(found))

    warnings.simplefilter("error", RuntimeWarning)
    flags = [f"-artifact_prefix={folder}/", "-timeout=60", "-rss_limit_mb=3000", "-seed=1", "-verbosity=0"]
    atheris.Setup([sys.argv[0], str(corpus), *flags], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
