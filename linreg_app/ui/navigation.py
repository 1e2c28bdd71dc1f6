"""The list of pages, and what runs before each."""

from copy import copy
from datetime import timedelta
from functools import cache

import streamlit as st

from linreg_app.paths import ASSETS, SITE
from linreg_app.tables import limits
from linreg_app.texts import Texts
from linreg_app.ui import language, lost_work, settings, turns, visits, words

# A page's script is `pages/<name>.py`, its texts are `<name>.toml`, and its path has "-" for "_".
PAGES = (
    "start",
    "learn",
    "basics",
    "correlation",
    "fit",
    "descent",
    "learning_rate",
    "overfitting",
    "regularization",
    "data",
    "model",
)


def name_of(t: Texts, page: str) -> str:
    return t(f"{page}.name")


def card_of(t: Texts, page: str) -> str:
    return t(f"{page}.card")


def page(name: str) -> st.Page:
    return copy(_page(language.texts(), name))  # st.navigation marks the page that it chooses


@cache
def _page(t: Texts, name: str) -> st.Page:
    """Made once, since Streamlit looks for the script on the disk each time."""
    return st.Page(
        SITE / "pages" / f"{name}.py",
        title=name_of(t, name),
        url_path=name.replace("_", "-"),
        default=name == PAGES[0],
    )


@turns.PAGES.turn()
def main() -> None:
    st.set_page_config(page_icon=_asset("pictures/icon.svg"), layout="wide")
    if is_new := visits.begin_run():
        if not settings.page():
            lost_work.notice_loss()
        if not settings.is_reload():
            settings.arrive(st.query_params.to_dict())
    current = st.navigation([page(name) for name in PAGES], position="top")
    name = current.url_path.replace("-", "_") or PAGES[0]
    # Back may lead to an address from before this visit. The visit's own may be out of date.
    if not is_new and name != settings.page() and not visits.wrote_address():
        settings.arrive(st.query_params.to_dict())
    settings.open_page(name)
    st.html(_style(language.texts()))
    _rerun_on_reconnecting()
    current.run()
    settings.close_page()


@st.fragment(run_every=timedelta(days=20))
def _rerun_on_reconnecting() -> None:
    """After a dropped connection, the browser asks for the page again only if it has a timed fragment.

    Without one, it would keep showing a chart that the server's new session knows nothing of.
    """


def apologize(_: Exception) -> bool:
    """Stands in for a traceback, which goes to the server's log alone."""
    words.notice(language.texts()("app.unexpected"), tone="error")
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
