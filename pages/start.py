"""What this is, the choice of data, and a card for each page."""

from dataclasses import replace

import streamlit as st

from linreg_app.figures.numbers import count, fixed
from linreg_app.figures.overview import overview_scene
from linreg_app.figures.scatter import equation
from linreg_app.figures.scene import Scene, Stat
from linreg_app.tables.examples import GENERATED
from linreg_app.texts import Texts
from linreg_app.ui import chosen, generator, navigation, page, uploads, words
from linreg_app.ui.live_chart import live_chart

# Fixed for generated data: on an axis that rescaled, a steeper slope would look the same.
GENERATED_Y_SPAN = (-12.0, 32.0)


def overview(t: Texts) -> Scene:
    pair, source = chosen.pair(t), chosen.source()
    if source == GENERATED and chosen.columns()[1] == "y":
        sliders = [
            generator.control(t, name) for name in ("rows", "slope", "noise", "shape", "outliers", "seed")
        ]
        scene = overview_scene(t, pair, replace(pair.y, usual_span=GENERATED_Y_SPAN).span)
        return replace(scene, controls=[*sliders, *chosen.reset_button(t)])
    about = "" if chosen.is_file() else t(f"examples.{source}.about")
    return replace(
        overview_scene(t, pair, None),
        stats=[Stat(t("app.generator.rows"), count(pair.rows)), Stat("R²", fixed(pair.fit.r2), "fit")],
        formulas=[equation(pair.fit.theta, pair.names, "fit"), about],
        controls=chosen.reset_button(t),
        hint=pair.remarks(t),
    )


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


t = page.header()
intro, picker = st.columns([3, 2], vertical_alignment="center")
intro.markdown(t("start.intro"))
with picker:
    uploads.file_picker(t)
with st.container():
    own_file(t)
live_chart(overview, title=t("start.title"), compact=True)
for row in (navigation.PAGES[1:5], navigation.PAGES[5:]):
    for column, name in zip(st.columns(4, border=True), row, strict=True):
        column.page_link(navigation.page(name), label=f"**{t(f'app.pages.{name}')}** →")
        column.markdown(t(f"start.cards.{name}"))
words.quiet(t.join(t("start.course"), t("start.private")))
