"""Pearson's r: the scatter, covariance, a gallery, the matrix and a game."""

from linreg_app.ui import page
from linreg_app.ui.lessons.correlation import VIEWS

page.show(*VIEWS)
