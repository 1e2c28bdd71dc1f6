import pytest

from linreg_core._numerics import gram


@pytest.fixture(params=["whole", "in blocks"])
def either_size(request, monkeypatch):
    """Small tables are held whole. The second run treats them as large ones are treated."""
    if request.param == "in blocks":
        monkeypatch.setattr(gram, "SMALL_BLOCK", 0)
