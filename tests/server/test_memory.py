"""Memory that was freed stops counting against the budget."""

import platform

import pytest

from linreg_app.ui import budget


@pytest.mark.skipif(
    platform.libc_ver()[0] != "glibc", reason="other allocators hand it back in their own time"
)
def test_memory_between_blocks_in_use_is_handed_back():
    budget.collect_garbage()
    blocks = [b"x" * (50_000 + size) for size in range(2000)]
    full = budget.in_use()
    blocks = blocks[::100]
    budget.collect_garbage()
    assert full - budget.in_use() > 80e6
