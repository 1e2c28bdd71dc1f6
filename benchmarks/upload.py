"""Reading a file, against pandas and calamine: `python -m benchmarks.upload [WORD]`.

pandas is told how each file was saved; `read_table` has to find that out. A word picks the inputs whose
label has it. Memory is the growth of a fresh process's peak while it reads the file once.
"""

import io
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import psutil
from python_calamine import CalamineWorkbook

from linreg_app.tables import read_table

ROWS = 400_000


@dataclass(frozen=True)
class Upload:
    data: bytes
    peer: Callable[[io.BytesIO], object]
    repeats: int = 5


def measurements(rows: int) -> pd.DataFrame:
    return pd.DataFrame(np.random.default_rng(0).normal(size=(rows, 10))).add_prefix("x")


def sales(rows: int) -> pd.DataFrame:
    """Dates, a few levels, many levels, counts, prices with blanks, and large amounts."""
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "day": pd.Timestamp("2015-01-01") + pd.to_timedelta(rng.integers(3000, size=rows), "D"),
            "region": rng.choice(["North", "South", "East", "West", "Zürich area"], rows),
            "product": np.char.add("Item ", rng.integers(5000, size=rows).astype(str)),
            "units": rng.poisson(8, rows),
            "price": np.where(rng.random(rows) < 0.03, np.nan, rng.lognormal(3, 1, rows).round(2)),
            "profit": rng.normal(900, 2000, rows).round(2),
        }
    )


def plain(frame: pd.DataFrame, float_format: str | None = None) -> Upload:
    return Upload(frame.to_csv(index=False, float_format=float_format).encode(), pd.read_csv)


def dated(rows: int, spelling: str, seconds: bool = False) -> Upload:
    frame = sales(rows)
    if seconds:
        frame["day"] += pd.to_timedelta(np.random.default_rng(1).integers(86400, size=rows), "s")
    data = frame.to_csv(index=False, date_format=spelling, na_rep="NA" if seconds else "").encode()
    return Upload(data, partial(pd.read_csv, parse_dates=["day"], date_format=spelling))


def decimal_commas(rows: int) -> Upload:
    data = measurements(rows).to_csv(index=False, sep=";", decimal=",", float_format="%.3f").encode()
    return Upload(data, partial(pd.read_csv, sep=";", decimal=","))


def european(rows: int) -> Upload:
    """A title, semicolons, decimal commas, thousands points, missing marks and a footnote, in cp1252."""
    frame, marks = sales(rows), str.maketrans(".,", ",.")
    frame["profit"] = [f"{value:,.2f}".translate(marks) for value in frame["profit"]]
    table = frame.to_csv(index=False, sep=";", decimal=",", na_rep="..", date_format="%d.%m.%Y")
    told = {"sep": ";", "decimal": ",", "thousands": ".", "skiprows": 2, "nrows": rows, "na_values": ".."}
    dates = {"parse_dates": ["day"], "date_format": "%d.%m.%Y", "dtype": {"day": str}}
    data = f"Größen\n\n{table}Quelle: Übung\n".encode("cp1252")
    return Upload(data, partial(pd.read_csv, encoding="cp1252", **told, **dates))


def survey(rows: int, questions: int) -> Upload:
    """Answers from 1 to 5, a tenth of them blank."""
    cells = np.full((rows, 2 * questions), ord(","), np.uint8)
    rng = np.random.default_rng(0)
    cells[:, ::2] = rng.choice(np.frombuffer(b"112233455 ", np.uint8), (rows, questions))
    cells[:, -1] = ord("\n")
    header = ",".join(f"q{number}" for number in range(questions)) + "\n"
    return Upload(header.encode() + cells.tobytes().replace(b" ", b""), pd.read_csv, 2)


def with_calamine(file: io.BytesIO) -> object:
    return CalamineWorkbook.from_filelike(file).get_sheet_by_index(0, load_merged_cells=True).to_python()


def workbook(rows: int) -> Upload:
    book, frame = openpyxl.Workbook(write_only=True), sales(rows)
    sheet = book.create_sheet()
    sheet.append(list(frame))
    for day, *rest in frame.astype(object).where(frame.notna(), None).itertuples(index=False):
        sheet.append([day.date(), *rest])
    book.save(file := io.BytesIO())
    return Upload(file.getvalue(), with_calamine, 2)


INPUTS: dict[str, Callable[[], Upload]] = {
    "1,000 rows: dates, text and blanks": lambda: dated(1000, "%Y-%m-%d"),
    "400,000 rows: 10 measurements": lambda: plain(measurements(ROWS), "%.6f"),
    "400,000 rows: decimal commas": lambda: decimal_commas(ROWS),
    "400,000 rows: text and blanks": lambda: plain(sales(ROWS).drop(columns="day")),
    "400,000 rows: ISO dates": lambda: dated(ROWS, "%Y-%m-%d"),
    "400,000 rows: US dates": lambda: dated(ROWS, "%m/%d/%Y"),
    "400,000 rows: times and NA": lambda: dated(ROWS, "%Y-%m-%d %H:%M:%S", seconds=True),
    "400,000 rows: European export": lambda: european(ROWS),
    "Survey, 250,000 × 200": lambda: survey(249_000, 200),
    "Workbook, 500,000 rows (peer: calamine)": lambda: workbook(500_000),
}


def ours(file: io.BytesIO) -> pd.DataFrame:
    return read_table(file.getvalue(), "upload").frame


def seconds(read: Callable[[io.BytesIO], object], data: bytes) -> tuple[float, float]:
    """By the clock, and of processor time on all cores."""
    clock, processor = time.perf_counter(), time.process_time()
    read(io.BytesIO(data))
    return time.perf_counter() - clock, time.process_time() - processor


def peak_bytes(read: Callable[[io.BytesIO], object], path: Path) -> int:
    file, process, done = io.BytesIO(path.read_bytes()), psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.002):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch).start()
    result = read(file)
    sizes.append(process.memory_info().rss)
    done.set()
    del result
    return max(sizes) - sizes[0]


def peaks(upload: Upload) -> Iterator[float]:
    """Ours and the peer's, in times the file's size."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "upload").write_bytes(upload.data)
        for read in (ours, upload.peer):
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                yield fresh.submit(peak_bytes, read, path).result() / len(upload.data)


def main(word: str = "") -> None:
    print("| Input | MB | Ours (s) | Peer (s) | Speed-up | By processor time | Memory, ours and peer's |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for label in (label for label in INPUTS if word in label):
        upload = INPUTS[label]()
        if isinstance(theirs := upload.peer(io.BytesIO(upload.data)), pd.DataFrame):
            own = ours(io.BytesIO(upload.data)).reset_index(drop=True)
            pd.testing.assert_frame_equal(own, theirs, check_dtype=False, rtol=1e-12)
            del own
        del theirs
        # Taking turns exposes both to the same load from other programs.
        times = [[seconds(read, upload.data) for read in (ours, upload.peer)] for _ in range(upload.repeats)]
        (clock, processor), (peer_clock, peer_processor) = np.min(times, axis=0)
        memory = " and ".join(f"{size:.1f}×" for size in peaks(upload)) if len(upload.data) > 1e6 else ""
        print(
            f"| {label} | {len(upload.data) / 1e6:.1f} | {clock:.3f} | {peer_clock:.3f} "
            f"| {peer_clock / clock:.2f}× | {peer_processor / processor:.2f}× | {memory} |",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
