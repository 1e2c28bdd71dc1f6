"""Gradient descent: on the loss surface, the course's examples, a race, scaling, and many features."""

from linreg_app.ui import page
from linreg_app.ui.lessons.descent import VIEWS

page.show(*VIEWS)
