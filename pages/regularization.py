"""Ridge against Lasso over one α: paths, the circle and the diamond, cross-validation, order of entry."""

from linreg_app.ui import page
from linreg_app.ui.lessons.regularization import VIEWS

page.show(*VIEWS)
