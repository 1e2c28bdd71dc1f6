"""Polynomials of rising degree, judged on rows that they have not seen."""

from linreg_app.ui import page
from linreg_app.ui.lessons import bias_variance, overfitting

page.show(*overfitting.VIEWS, bias_variance.VIEW)
