"""A table for a paper, with three rules, as HTML that Word reads, as LaTeX or as Markdown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from linreg_app.analysis.errors import ModelError
from linreg_app.figures.axes import width_of
from linreg_app.figures.markup import Html
from linreg_app.reporting.report import TEMPLATES
from linreg_app.reporting.spreadsheet import defuse
from linreg_app.texts import Texts

_SYMBOLS = ("t", "p")  # headers that are set in italics
_BREAKS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>|~$&^@#]")
_SUPERSCRIPTS = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(_SUPERSCRIPTS, "-0123456789")
_GREEK = (
    "α alpha β beta γ gamma δ delta ε varepsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda μ mu ν nu ξ xi "
    "π pi ρ rho σ sigma τ tau υ upsilon φ phi χ chi ψ psi ω omega Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi "
    "Σ Sigma Φ Phi Ψ Psi Ω Omega × times · cdot ≤ leq ≥ geq ≠ neq † dagger"
)
_LATEX = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    **{letter: f"$\\{name}$" for letter, name in re.findall(r"(\S) (\w+)", _GREEK)},
    **{mark: f"{{{mark}}}" for mark in "[]*"},  # after \\ they would be its arguments
    **{mark: f"${mark}$" for mark in "<>|"},
    **{digit: f"$_{i}$" for i, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    "\\": r"\textbackslash{}",
    "~": r"$\sim$",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
    "−": "$-$",
}


@dataclass(frozen=True)
class PaperTable:
    """Every string is plain text."""

    t: Texts
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str

    @property
    def note_label(self) -> str:
        return self.t("export.table.note") + self.t("app.sentence_gap")

    def text(self, format: str) -> str:
        writers = {"html": self.html, "latex": self.latex, "markdown": self.markdown}
        if format not in writers:
            raise ModelError(
                "bad_option", option="format", value=str(format)[:60], allowed=", ".join(writers)
            )
        return str(writers[format]())

    def html(self) -> Html:
        return Html(TEMPLATES.get_template("paper_table.html").render(table=self, symbols=_SYMBOLS))

    def latex(self) -> str:
        def line(cells: Sequence[str]) -> str:
            return f"    {' & '.join(cells)} \\\\"

        return "\n".join(
            [
                r"% \usepackage{booktabs}",
                r"\begin{table}[htbp]",
                r"  \centering",
                rf"  \caption{{{_latex(self.title)}}}",
                rf"  \begin{{tabular}}{{l{'r' * (len(self.header) - 1)}}}",
                r"    \toprule",
                line([f"${cell}$" if cell in _SYMBOLS else _latex(cell) for cell in self.header]),
                r"    \midrule",
                *(line(list(map(_latex, row))) for row in self.rows),
                r"    \bottomrule",
                r"  \end{tabular}",
                r"  \par\smallskip\raggedright\footnotesize",
                rf"  \emph{{{self.note_label}}}{_latex(self.note)}",
                r"\end{table}",
                "",
            ]
        )

    def markdown(self) -> str:
        cells = [list(map(_markdown, row)) for row in (self.header, *self.rows)]
        first, *others = (max(3, *map(width_of, column)) for column in zip(*cells, strict=True))

        def line(row: Sequence[str]) -> str:
            right = (
                " " * (width - width_of(cell)) + cell for cell, width in zip(row[1:], others, strict=True)
            )
            return f"| {' | '.join([row[0] + ' ' * (first - width_of(row[0])), *right])} |"

        rule = [":".ljust(first, "-"), *(":".rjust(width, "-") for width in others)]
        table = "\n".join(map(line, [cells[0], rule, *cells[1:]]))
        return f"{_markdown(self.title)}\n\n{table}\n\n{self.note_label}{_markdown(self.note)}\n"

    def tab_separated(self) -> str:
        """For a program that takes no HTML."""
        rows = ([defuse(_one_line(cell)) for cell in row] for row in (self.header, *self.rows))
        return "\n".join(
            [_one_line(self.title), *map("\t".join, rows), f"{self.note_label}{_one_line(self.note)}"]
        )


def _one_line(text: str) -> str:
    return _BREAKS.sub(" ", text)


def _markdown(text: str) -> str:
    return _MARKDOWN_MARKS.sub(r"\\\g<0>", _one_line(text))


def _latex(text: str) -> str:
    escaped = "".join(_LATEX.get(character, character) for character in _one_line(text))
    escaped = re.sub(r"([-',])(?=\1)", r"\1{}", escaped)  # doubled, they would join into another sign
    return re.sub(f"[{_SUPERSCRIPTS}]+", lambda power: f"$^{{{power[0].translate(_LOWERED)}}}$", escaped)
