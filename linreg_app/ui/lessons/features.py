"""The two features that a view shows, out of many."""

from collections.abc import Sequence

from linreg_app.figures.scene import Choice
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, settings

ACROSS = settings.OneOf("across", scope=chosen.PER_COLUMNS)
UP = settings.OneOf("up", scope=chosen.PER_COLUMNS)


def two_features(t: Texts, names: Sequence[str]) -> tuple[Choice, Choice]:
    """Two different features among `names`; a choice's value counts them from 1."""
    options = {str(i): name for i, name in enumerate(names, 1)}
    first = controls.choice(ACROSS, t("app.across"), options)
    del options[first.value]
    return first, controls.choice(UP, t("app.up"), options)
