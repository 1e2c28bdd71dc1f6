"""The guided path."""

from linreg_app.ui import language
from linreg_app.ui.course import screen

screen.show(language.texts())
