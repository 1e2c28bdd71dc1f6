"""A few lines of numpy that reproduce a picture's numbers."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Snippet:
    text: str
    points: Callable[[], str] | None = None  # makes the CSV file that the code reads, if it reads one
