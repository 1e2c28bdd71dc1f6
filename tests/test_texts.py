"""The two catalogs agree with each other and with the code."""

import re
from pathlib import Path
from string import Formatter

from linreg_app.texts import Texts, catalog

ROOT = Path(__file__).parents[1]
ENGLISH, CHINESE = catalog("en"), catalog("zh")


def fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


def test_both_languages_have_the_same_keys_and_fields():
    assert ENGLISH.keys() == CHINESE.keys()
    assert [key for key in ENGLISH if fields(ENGLISH[key]) != fields(CHINESE[key])] == []


def test_every_sentence_is_translated():
    sentences = [
        key for key, text in ENGLISH.items() if len(re.findall(r"(?<![{\w])[a-z]{3,}\b(?!})", text)) > 2
    ]
    assert [key for key in sentences if not re.search("[\u4e00-\u9fff]", CHINESE[key])] == []


def test_every_key_written_out_in_the_code_exists():
    source = "".join(
        file.read_text("utf-8")
        for folder in ("pages", "linreg_app")
        for file in (ROOT / folder).rglob("*.py")
    )
    used = set(re.findall(r"""\bt\(\s*["']([\w.]+)["']""", source))
    assert len(used) > 200
    assert used - ENGLISH.keys() == set()


def test_every_word_that_the_live_chart_asks_for_exists():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "assets/live_chart").glob("*.js"))
    used = {f"chart.{name}" for name in re.findall(r"\bwords\.(?!html)(\w+)", source)}
    assert used == {key for key in ENGLISH if key.startswith("chart.")}


def test_chinese_is_spaced_from_latin_names_alone():
    t = Texts("zh")
    assert t("app.scatter_alt", y="GNP", x="年份", rows=5).startswith("GNP 对年份的散点图")
