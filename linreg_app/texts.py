"""The English and Chinese catalogs in `assets/texts/<language>/<area>.toml`."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from linreg_app.paths import ASSETS

LANGUAGES = {"en": "English", "zh": "中文"}


def _flatten(table: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for name, entry in table.items():
        if isinstance(entry, dict):
            yield from _flatten(entry, f"{prefix}.{name}")
        else:
            yield f"{prefix}.{name}", entry


@cache
def catalog(language: str) -> dict[str, str]:
    """Every text of one language, keyed `area.table.name`."""
    return {
        key: text
        for file in sorted((ASSETS / "texts" / language).glob("*.toml"))
        for key, text in _flatten(tomllib.loads(file.read_text(encoding="utf-8")), file.stem)
    }


@dataclass(frozen=True)
class Texts:
    """`t("descent.step_of", step=1, steps=5)` is that catalog text with its `{fields}` filled in."""

    language: str = "en"

    def __call__(self, key: str, /, **fields: object) -> str:
        text = catalog(self.language)[key]
        return text.format(**fields) if fields else text  # a lesson's LaTeX has braces of its own

    def join(self, *sentences: str) -> str:
        """Sentences one after another, leaving out the empty ones."""
        return self("app.sentence_gap").join(filter(None, sentences))

    def listed(self, names: Iterable[str]) -> str:
        return self("app.list_gap").join(names)
