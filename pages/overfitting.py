"""Polynomials of rising degree, judged on rows that they have not seen."""

from linreg_app.ui import page
from linreg_app.ui.lessons.overfitting import VIEWS

page.show(*VIEWS)
