"""What regression is for, and the ideas that the later pages rest on."""

from linreg_app.ui import page
from linreg_app.ui.lessons import basics

page.show(*basics.VIEWS)
