"""The least-squares line: by hand, with bands, as R², by the normal equation, in 3D, and its limits."""

from linreg_app.ui import page
from linreg_app.ui.lessons.fit import VIEWS

page.show(*VIEWS)
