"""A class on loopback, which takes two minutes, and then a soak test of the server's memory."""

import argparse
import asyncio
import random
import re
import time
from collections import defaultdict

import numpy as np
import psutil

from tests.support.awkward import linear
from tests.support.browser import serving
from tests.support.wire import Visitor

VISITORS, UPLOADING, FITTING = 200, 5, 5
PAUSE, ARRIVAL, LESSON = 5.0, 30.0, 90.0  # seconds: between one person's actions, for all to arrive, measured
SOAK_ROUNDS, RERUNS_A_ROUND = 50, 40
PAGES = ["correlation", "fit", "descent", "learning-rate", "overfitting", "regularization", "model"]


def own_file(owner: int, rows: int, features: int = 5) -> bytes:
    """Every column carries its owner's number, so that a leak would show in any picture."""
    return linear(rows, features, [f"owner{owner}_{column}" for column in (*range(features), "y")])


async def act(visitor: Visitor, dice: random.Random) -> str:
    """Move a slider to a random place or, one time in five, go to another page. Says which it did."""
    controls = visitor.payload["scene"]["controls"] if visitor.payload else []
    sliders = [control for control in controls if control["kind"] == "Slider"]
    if not sliders or dice.random() < 0.2:
        await visitor.open(dice.choice(PAGES))
        return "page changes"
    slider = dice.choice(sliders)
    await visitor.edit({slider["name"]: dice.choice(slider["options"])})
    return "slider moves"


async def upload(visitor: Visitor, file: bytes) -> str:
    await visitor.open("")
    await visitor.upload(file)
    return "uploads of 100,000 rows"


async def fit(visitor: Visitor, dice: random.Random) -> str:
    """Another row is left out each time, so that nothing is remembered."""
    await visitor.open("data")
    await visitor.open("model", f"method=lasso&without={dice.randrange(2, 20_000)}")
    return "lasso fits of 20,000 × 50"


async def attend(url: str, number: int, file: bytes, begins: float, delays: dict[str, list[float]]) -> None:
    dice = random.Random(number)
    await asyncio.sleep(dice.uniform(0, ARRIVAL))
    async with Visitor(url) as visitor:
        await visitor.open("")
        if file:
            await visitor.upload(file)
            assert f"owner{number}_" in visitor.payload["scene"]["caption"]
        while (start := time.perf_counter()) < begins + LESSON:
            if number < UPLOADING:
                kind = await upload(visitor, file)
            else:
                kind = await (fit if file else act)(visitor, dice)
            delay = time.perf_counter() - start
            if start > begins:
                delays[kind].append(delay)
            assert "lx-error" not in visitor.messages, visitor.messages
            seen = set(
                re.findall(
                    r"owner(\d+)_",
                    visitor.messages + str(visitor.payload and visitor.payload["scene"]["caption"]),
                )
            )
            assert seen <= {str(number)}, "one visitor saw another's data"
            await asyncio.sleep(max(0, PAUSE - delay))


async def lesson(url: str, server: psutil.Process, visitors: int) -> None:
    files = [own_file(number, 100_000) for number in range(UPLOADING)]
    files += [own_file(number, 20_000, 50) for number in range(UPLOADING, UPLOADING + FITTING)]
    files += [b""] * (visitors - len(files))
    delays: dict[str, list[float]] = defaultdict(list)
    start = time.perf_counter()
    await asyncio.gather(*(attend(url, *own, start + ARRIVAL, delays) for own in enumerate(files)))
    print(f"{visitors} visitors, each acting every {PAUSE:.0f} s: no error, and nobody saw another's data.")
    for kind, seconds in sorted(delays.items(), reverse=True):
        median, most, worst = 1000 * np.percentile(seconds, [50, 95, 100])
        print(f"{len(seconds):,} {kind}: median {median:.0f} ms, 95% in {most:.0f}, worst {worst:.0f}.")
    print("The target is 95% of slider moves within 200 ms.")
    cores = sum(server.cpu_times()[:2]) / (time.perf_counter() - start)
    print(f"The server used {cores:.2f} cores and {server.memory_info().rss / 1e6:.0f} MB.")


async def soak(url: str, server: psutil.Process) -> None:
    """Five visits one after another, each with ten uploads of 100,000 rows."""
    dice, readings = random.Random(0), []
    for first in range(0, SOAK_ROUNDS, 10):
        async with Visitor(url) as visitor:
            for number in range(first, first + 10):
                await visitor.open("")
                await visitor.upload(own_file(number, 100_000))
                for _ in range(RERUNS_A_ROUND):
                    await act(visitor, dice)
        readings.append(f"{server.memory_info().rss / 1e6:.0f}")
    print(f"Memory after each {10 * RERUNS_A_ROUND} reruns and 10 uploads, in MB: {', '.join(readings)}.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.classroom", description=__doc__)
    parser.add_argument("visitors", nargs="?", type=int, default=VISITORS)
    parser.add_argument("--only", choices=["class", "soak"])
    options = parser.parse_args()
    if options.only != "soak":
        with serving() as server:
            asyncio.run(lesson(server.url, psutil.Process(server.pid), options.visitors))
    if options.only != "class":
        short_visits = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "5", "LINREG_KEEP_MINUTES": "0.1"}
        with serving(env=short_visits) as server:
            asyncio.run(soak(server.url, psutil.Process(server.pid)))


if __name__ == "__main__":
    main()
