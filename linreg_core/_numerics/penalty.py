"""Moved to linreg_core/penalty.py."""

from ..penalty import Path, Problem

__all__ = ["Path", "Problem"]
