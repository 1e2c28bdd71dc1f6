"""The list of pages, and what runs before each."""

from functools import cache

import streamlit as st

from linreg_app.paths import ASSETS, SITE
from linreg_app.tables import limits
from linreg_app.texts import Texts
from linreg_app.ui import settings, words

# A page's script is `pages/<name>.py`, its texts are `<name>.toml`, and its path has "-" for "_".
PAGES = (
    "start",
    "correlation",
    "fit",
    "descent",
    "learning_rate",
    "overfitting",
    "regularization",
    "data",
    "model",
)


def page(name: str) -> st.Page:
    return st.Page(
        SITE / "pages" / f"{name}.py",
        title=settings.texts()(f"app.pages.{name}"),
        url_path=name.replace("_", "-"),
        default=name == PAGES[0],
    )


def main() -> None:
    st.set_page_config(page_icon=_asset("pictures/icon.svg"), layout="wide")
    settings.begin_visit()
    current = st.navigation([page(name) for name in PAGES], position="top")
    settings.open_page(current.url_path.replace("-", "_") or PAGES[0])
    st.html(_style(settings.texts()))
    current.run()
    settings.show_link()


def apologize(_: Exception) -> bool:
    """Stands in for a traceback, which goes to the server's log alone."""
    words.notice(settings.texts()("app.unexpected"), tone="error")
    return True


@cache
def _style(t: Texts) -> str:
    hint = t("data.upload_hint", limit=limits.MAX_BYTES // limits.MEGABYTE)
    labels = {"upload-button": t("data.upload_button"), "upload-hint": hint, "menu": t("app.menu")}
    variables = "".join(f'--{name}: "{label}";' for name, label in labels.items())
    return f"<style>:root {{{variables}}}{_asset('page.css')}</style>"


@cache
def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")
