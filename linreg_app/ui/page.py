"""The frame that pages share: a header with the choice of data, then tabs of one chart and its lesson."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import streamlit as st

from linreg_app.figures.prose import formula, prose
from linreg_app.figures.scene import Button, Lesson, Scene
from linreg_app.texts import LANGUAGES, Texts, catalog
from linreg_app.ui import data_picker, language, settings, widgets
from linreg_app.ui.live_chart import Gestures, live_chart


@dataclass(frozen=True)
class View:
    """One tab. Its texts are `<page>.<name>.tab`, `.lesson` and `.try.<preset>`.

    It may also have `.lecture`, remarks for those who follow the lecture, and an exercise in
    `questions.<page>.<name>.ask` and `.answer`. `figures/prose.py` describes their markup.
    """

    name: str
    build: Callable[[Texts], Scene]
    formula: str | Callable[[Texts], str]  # LaTeX; a function if it has words in it
    presets: Mapping[str, settings.Changes] = field(default_factory=dict)
    gestures: Gestures = field(default_factory=dict)


def header(*, columns: bool = True) -> Texts:
    t = language.texts()
    with st.container(horizontal=True, vertical_alignment="center", key="header"):
        st.title(t(f"{settings.page()}.title"), anchor=False)
        data_picker.show(t, columns=columns)
        pick_language(t)
    data_picker.notices(t)
    return t


def pick_language(t: Texts) -> None:
    st.segmented_control(
        t("app.language"),
        list(LANGUAGES),
        format_func=LANGUAGES.__getitem__,
        required=True,
        label_visibility="collapsed",
        **widgets.tied(language.LANGUAGE, t.language),
    )


def show(*views: View) -> None:
    t, page = header(), settings.page()
    name, tab = widgets.tabs({view.name: t(f"{page}.{view.name}.tab") for view in views})
    view = next(view for view in views if view.name == name)
    presets = [Button(t(f"{page}.{name}.try.{key}"), changes) for key, changes in view.presets.items()]
    with tab:
        live_chart(
            view.build,
            title=f"{t(f'{page}.title')} · {t(f'{page}.{name}.tab')}",
            lesson=lesson_of(t, page, view),
            presets=[*data_picker.way_back(t), *presets],
            gestures=view.gestures,
        )


def lesson_of(t: Texts, page: str, view: View) -> Lesson:
    texts, key = catalog(t.language), f"{page}.{view.name}"
    ask, answer = (texts.get(f"questions.{key}.{part}", "") for part in ("ask", "answer"))
    return Lesson(
        prose(t, t(f"{key}.lesson")),
        formula(t, view.formula if isinstance(view.formula, str) else view.formula(t)),
        ask=prose(t, ask).striptags(),  # it is a button itself, so it can hold no terms
        answer=prose(t, answer),
        lecture=prose(t, texts.get(f"{key}.lecture", "")),
    )
