"""The English and Chinese catalogs in `assets/texts/<language>/<area>.toml`."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from linreg_app.paths import ASSETS

LANGUAGES = {"en": "English", "zh": "中文"}
_MEETING = re.compile("[\u4e00-\u9fff][A-Za-z0-9)]")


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


def _spaced(text: str, fields: dict[str, object]) -> str:
    """Chinese sets a space between its characters and a Latin name, which a field may or may not be."""

    def pad(field: re.Match[str]) -> str:
        value, before, after = str(fields.get(field[1], "")), text[: field.start()], text[field.end() :]
        left, right = (
            bool(_MEETING.fullmatch(pair)) for pair in (before[-1:] + value[:1], after[:1] + value[-1:])
        )
        return " " * left + field[0] + " " * right

    return re.sub(r"\{(\w+)\}", pad, text)


@dataclass(frozen=True)
class Texts:
    """`t("descent.step_of", step=1, steps=5)` is that catalog text with its `{fields}` filled in."""

    language: str = "en"

    def __call__(self, key: str, /, **fields: object) -> str:
        text = catalog(self.language)[key]
        if not fields:
            return text  # a lesson's LaTeX has braces of its own
        return (_spaced(text, fields) if self.language == "zh" else text).format(**fields)

    def join(self, *sentences: str) -> str:
        """Sentences one after another, leaving out the empty ones."""
        return self("app.sentence_gap").join(filter(None, sentences))

    def listed(self, names: Iterable[str]) -> str:
        return self("app.list_gap").join(names)
