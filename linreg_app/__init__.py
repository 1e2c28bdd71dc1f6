"""Linreg Explorer without a browser: `fit`, `compare` and `open_project`. See docs/python.md."""

from linreg_app.analysis.steps import AddColumn, Filter, SetCell
from linreg_app.api import Comparison, Model, compare, fit, open_project
from linreg_app.tables import ReadOptions

__all__ = [
    "AddColumn",
    "Comparison",
    "Filter",
    "Model",
    "ReadOptions",
    "SetCell",
    "compare",
    "fit",
    "open_project",
]
