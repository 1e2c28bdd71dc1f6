"""Gradient descent: on the loss surface, the course's examples, a race, scaling, and many features."""

from linreg_app.ui import page
from linreg_app.ui.lessons import descent
from linreg_app.ui.lessons.descent_method import COST, PROCEDURE, VALLEYS

surface, *others = descent.VIEWS
page.show(surface, PROCEDURE, *others, VALLEYS, COST)
