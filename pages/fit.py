"""The least-squares line: by hand, with bands, as R², by the normal equation, in 3D, and its limits."""

from linreg_app.ui import page
from linreg_app.ui.lessons import derivation, fit

line, leverage, r2, normal, plane, collinear = fit.VIEWS
page.show(line, leverage, r2, normal, derivation.VIEW, plane, collinear)
