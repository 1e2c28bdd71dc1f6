"""The visitor's language."""

import streamlit as st

from linreg_app.texts import LANGUAGES, Texts
from linreg_app.ui import settings

LANGUAGE = settings.OneOf("lang", list(LANGUAGES), scope=settings.VISIT)


def texts() -> Texts:
    """The catalog of the chosen language, or of the browser's until one is chosen."""
    browser = (st.context.locale or "en")[:2].lower()
    return Texts(LANGUAGE.get(browser if browser in LANGUAGES else None))
