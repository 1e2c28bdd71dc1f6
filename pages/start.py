"""The two ways in, the course and free exploring, with the choice of data and a card for each page."""

from dataclasses import replace

import numpy as np
import streamlit as st

from linreg_app.figures.equations import fitted_equation
from linreg_app.figures.markup import Html, tag
from linreg_app.figures.numbers import count, fixed
from linreg_app.figures.overview import overview_scene
from linreg_app.figures.scene import Button, Control, Scene, Stat
from linreg_app.tables.examples import EXAMPLES, GENERATED
from linreg_app.texts import Texts
from linreg_app.ui import chosen, controls, generator, navigation, page, recipe, uploads, words
from linreg_app.ui.course import progress
from linreg_app.ui.course.chapters import STOPS
from linreg_app.ui.live_chart import live_chart

# Fixed for generated data: on an axis that rescaled, a steeper slope would look the same.
GENERATED_Y_SPAN = (-12.0, 32.0)


def generator_controls(t: Texts) -> list[Control]:
    """A chosen r overrides the slope and the noise, so while it is set it takes their place."""
    rows, slope, noise, *others = (
        generator.control(t, name) for name in ("rows", "slope", "noise", "shape", "outliers", "seed")
    )
    if not recipe.R.is_set():
        return [rows, slope, noise, *others]
    r = controls.slider(recipe.R, t("start.r"), np.arange(-100, 101) / 100)
    return [rows, r, Button(t("start.without_r"), {recipe.R.name: None}), *others]


def overview(t: Texts) -> Scene:
    pair, source = chosen.pair(t), chosen.source()
    if source == GENERATED and chosen.columns()[1] == "y":
        scene = overview_scene(t, pair, replace(pair.y, usual_span=GENERATED_Y_SPAN).span)
        return replace(scene, controls=generator_controls(t))
    about = t(f"examples.{source}.about") if source in EXAMPLES else ""
    return replace(
        overview_scene(t, pair, None),
        stats=[Stat(t("app.generator.rows"), count(pair.rows)), Stat("R²", fixed(pair.fit.r2), "fit")],
        formulas=[fitted_equation(pair.fit, pair.names, pair.moments), about],
        hint=pair.remarks(t),
    )


def ways_in(t: Texts) -> None:
    course, exploring = st.columns([2, 3], border=True)
    with course.container(height="stretch", vertical_alignment="center"):
        intro, begin = st.columns([5, 3], vertical_alignment="center")
        has_begun = progress.has_begun()
        done = t("start.course_done", done=progress.stops_done(), stops=len(STOPS))
        intro.markdown(done if has_begun else t("start.course", stops=len(STOPS)))
        if begin.button(
            t("start.resume" if has_begun else "start.begin"), key="course", type="primary", width="stretch"
        ):
            st.switch_page(navigation.page("learn"))
    with exploring:
        intro, picker = st.columns([4, 5], vertical_alignment="center")
        intro.markdown(t("start.explore"))
        with picker:
            uploads.file_picker(t)


def own_file(t: Texts) -> None:
    upload = uploads.latest()
    if upload and upload.table and upload.is_settled and chosen.is_file():
        rows, columns = upload.table.frame.shape
        left_out = any(note.left_out for note in upload.table.notes)
        loaded = t("start.read", name=upload.name, rows=count(rows), columns=count(columns))
        with st.container(horizontal=True, vertical_alignment="center"):
            words.notice(
                t.join(loaded, t("start.guessed"), t("start.left_out") if left_out else ""),
                tone="warning" if left_out else "good",
            )
            st.page_link(navigation.page("data"), label=t("start.receipt"), icon=":material/receipt_long:")


def cards(t: Texts) -> Html:
    """Plain links, which live_chart/streamlit.js follows. Nine of Streamlit's would delay the chart."""
    card = Html('<a href="./{}"><strong>{} →</strong> {}</a>')
    links = [
        card.format(navigation.page(name).url_path, navigation.name_of(t, name), navigation.card_of(t, name))
        for name in navigation.PAGES
        if name not in ("start", "learn")
    ]
    return tag("div", *links, style="lx-cards")


t = page.header()
ways_in(t)
with st.container():
    own_file(t)
live_chart(overview, title=t("start.title"), compact=True)
words.show(cards(t), tag("div", t.join(t("start.lecture"), t("start.private")), style="lx-quiet"))
