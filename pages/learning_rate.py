"""Learning rates too small, about right and too big, measured against this data's stability limit."""

from linreg_app.ui import page
from linreg_app.ui.lessons.learning_rate import VIEWS

page.show(*VIEWS)
