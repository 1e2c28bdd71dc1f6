"""A class on loopback: `python -m benchmarks.classroom`. It stops by itself, after about four minutes."""

import asyncio
import json
import random
import re
import time

import numpy as np
import psutil

from tests.support.awkward import linear
from tests.support.browser import serving
from tests.support.wire import Visitor

STUDENTS, UPLOADERS, PAUSE, ACTIONS_EACH = 60, 15, 5.0, 18
SOAK_ROUNDS, RERUNS_A_ROUND = 50, 40
PAGES = ["correlation", "fit", "descent", "learning-rate", "overfitting", "regularization", "model"]


def own_file(owner: int, rows: int) -> bytes:
    """Every column carries its owner's number, so that a leak would show in any picture."""
    return linear(rows, 5, [f"owner{owner}_{column}" for column in "abcdey"])


async def act(visitor: Visitor, dice: random.Random) -> None:
    """Move a slider to a random place or, one time in five, go to another page."""
    controls = visitor.payload["scene"]["controls"] if visitor.payload else []
    sliders = [control for control in controls if control["kind"] == "Slider"]
    if not sliders or dice.random() < 0.2:
        await visitor.open(dice.choice(PAGES))
    else:
        slider = dice.choice(sliders)
        await visitor.edit({slider["name"]: dice.choice(slider["options"])})
    assert "lx-error" not in visitor.messages, visitor.messages


async def student(url: str, number: int, delays: list[float]) -> None:
    dice = random.Random(number)
    await asyncio.sleep(dice.uniform(0, PAUSE))
    async with Visitor(url) as visitor:
        await visitor.open("")
        own = {str(number)} if number < UPLOADERS else set()
        if own:
            await visitor.upload(own_file(number, 5_000))
            assert f"owner{number}_" in visitor.payload["scene"]["caption"]
        for _ in range(ACTIONS_EACH):
            start = time.perf_counter()
            await act(visitor, dice)
            delays.append(time.perf_counter() - start)
            seen = json.dumps(visitor.payload, default=lambda _: None) + visitor.messages
            assert set(re.findall(r"owner(\d+)_", seen)) <= own, "one student saw another's data"
            await asyncio.sleep(max(0, PAUSE - delays[-1]))


async def lesson(url: str) -> None:
    delays: list[float] = []
    await asyncio.gather(*(student(url, number, delays) for number in range(STUDENTS)))
    median, most, worst = 1000 * np.percentile(delays, [50, 95, 100])
    print(f"{STUDENTS} students, {len(delays):,} reruns: no error, nobody saw another's data.")
    print(f"Median {median:.0f} ms, 95% within {most:.0f} ms (target 1,000), worst {worst:.0f} ms.")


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
    with serving() as server:
        asyncio.run(lesson(server.url))
    with serving(env={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "5"}) as server:
        asyncio.run(soak(server.url, psutil.Process(server.pid)))


if __name__ == "__main__":
    main()
