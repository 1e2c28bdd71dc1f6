"""Tables for a paper, in each format."""

from html import unescape
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

import linreg_app
from linreg_app.reporting.table_formats import PaperTable
from linreg_app.tables.examples import example
from linreg_app.texts import Texts

NAMES = ["<b>x</b> &amp;", "a|b\\|", "**b** _i_ `c` ~~s~~", "![](u) [a](u)", "$a_b$ 5% #1 {x}^2", "北京\\"]
HOSTILE = PaperTable(Texts(), NAMES[0], ["Term", NAMES[1]], [[name, "−1"] for name in NAMES], NAMES[2])


@pytest.fixture(scope="module")
def models():
    penguins = example("penguins").frame
    return [linreg_app.fit(penguins, f"body_mass ~ flipper_length{more}") for more in ("", " + species")]


def parsed(html):
    return ElementTree.fromstring(f"<div>{html}</div>")


def cells_of(html):
    return [["".join(cell.itertext()) for cell in row] for row in parsed(html).iter("tr")]


@pytest.mark.parametrize("html", [HOSTILE.html(), MarkdownIt("js-default").render(HOSTILE.markdown())])
def test_names_come_back_as_they_were_written(html):
    assert cells_of(html) == [HOSTILE.header, *HOSTILE.rows]
    assert ["".join(p.itertext()) for p in parsed(html).iter("p")] == [NAMES[0], f"Note. {NAMES[2]}"]


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("$a_b$ 5% #1 & {x}", r"\$a\_b\$ 5\% \#1 \& \{x\}"),
        (r"\input~^", r"\textbackslash{}input$\sim$\textasciicircum{}"),
        ("[g = a] *", "{[}g = a{]} {*}"),
        ("−1.7×10⁻¹²", r"$-$1.7$\times$10$^{-12}$"),
        ("ΔR² < α", r"$\Delta$R$^{2}$ $<$ $\alpha$"),
        ("a--b\n\nc", "a-{}-b c"),
    ],
)
def test_latex_escapes(text, latex):
    assert f"\n    {latex} & 1 \\\\\n" in PaperTable(Texts(), "", ["a", "b"], [[text, "1"]], "").latex()


def test_the_word_form_has_three_rules_and_no_others(models):
    rows = list(parsed(models[1].table("html")).iter("tr"))
    rules = [
        {("border-top" in c.get("style"), "border-bottom" in c.get("style")) for c in row} for row in rows
    ]
    assert rules == [{(True, True)}, *[{(False, False)}] * 3, {(False, True)}]


def test_a_models_table_has_its_numbers_and_says_how_they_were_made(models):
    html = models[1].table()
    assert cells_of(html)[2] == ["flipper_length", "40.71", "3.07", "13.25", "< 0.001", "34.7 to 46.7"]
    for words in ("N = 342, R² = 0.783", "F(3, 338) = 405.7, p < 0.001", "classical", "species = Adelie"):
        assert words in unescape(html)


def test_a_comparison_has_stars_and_the_joint_test(models):
    table = dict(row[::2] for row in cells_of(linreg_app.compare(*models).table_text()))
    assert table["flipper_length"] == "40.71*** (3.07)"
    assert table["species = Chinstrap"] == "−206.5*** (57.7)"
    assert table["Joint F test"] == "F(2, 338) = 18.39"
    assert "分组" in models[0].by("species").table_text("markdown", "zh")


def test_an_unknown_format_is_refused(models):
    with pytest.raises(ValueError, match="html, latex, markdown"):
        models[0].table("word")
    with pytest.raises(ValueError, match="python, r"):
        models[0].script(kind="stata")
