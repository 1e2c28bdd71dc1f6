import doctest
from pathlib import Path

import linreg_core as core

PAGE = Path(__file__).parents[2] / "docs" / "core.md"


def test_the_examples_run_as_printed():
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert result.attempted > 0
    assert result.failed == 0


def test_every_public_function_is_on_the_page():
    text = PAGE.read_text(encoding="utf-8")
    assert [name for name in core.__all__ if name.islower() and name not in text] == []
