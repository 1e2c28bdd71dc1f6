import doctest
from pathlib import Path

import pytest

import linreg_core as core

PAGES = [Path(__file__).parents[2] / "docs" / name for name in ("core.md", "statistics.md")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_as_printed(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


def test_every_public_function_is_on_a_page():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in core.__all__ if name.islower() and name not in text] == []
