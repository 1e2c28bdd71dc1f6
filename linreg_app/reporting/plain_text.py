"""A model or a comparison as text for a terminal."""

import textwrap
from collections.abc import Iterable, Sequence

from linreg_app.figures.axes import width_of
from linreg_app.figures.markup import Html
from linreg_app.figures.model.study import Study
from linreg_app.reporting import comparison, remarks, sheets, summary, verdicts
from linreg_app.reporting.sentences import sentence_list

_WIDTH = 100
_PLAIN = str.maketrans(
    {"−": "-", "\u00a0": " "} | dict.fromkeys(map(chr, [*range(32), *range(127, 160)]), " ")
)


class Text(str):
    """Shows itself without quotes at a prompt."""

    def __repr__(self) -> str:
        return str(self)


def model_text(study: Study) -> Text:
    t, fitted, findings = study.t, study.fitted, study.checks.findings
    troubles = (name for name, finding in findings.items() if finding.is_trouble)
    return _paragraphs(
        [t("model.report.title", target=study.target, data=fitted.data.title(t)), fitted.spec.formula],
        [f"{i}. {remarks.step_words(t, step)}" for i, step in enumerate(fitted.source.steps, 1)],
        _wrapped([remarks.headline(study)]),
        _table(*sheets.coefficient_cells(study)),
        _table([], [(str(stat.label), str(stat.value)) for stat in summary.stats(study)]),
        _wrapped(f"{name}: {_plain(sentence)}" for name, sentence in sentence_list(study)),
        _wrapped(
            [
                verdicts.overall(study),
                *(f"{t(f'model.verdict.{name}.name')}: {verdicts.verdict(study, name)}" for name in troubles),
            ]
        ),
        _wrapped(remarks.notes(study, bold=False)),
    )


def comparison_text(compared: comparison.ComparisonStudy) -> Text:
    rows = [*comparison.coefficient_rows(compared), *comparison.measure_rows(compared)]
    return _paragraphs(
        _wrapped([comparison.caption(compared)]),
        _table(["", *compared.labels], rows),
        _wrapped(comparison.notes(compared, bold=False)),
    )


def _plain(text: str) -> str:
    """Without markup, and without the control characters by which a name could steer a terminal."""
    return (text.striptags() if isinstance(text, Html) else text).translate(_PLAIN)


def _paragraphs(*paragraphs: Sequence[str]) -> Text:
    return Text("\n\n".join("\n".join(map(_plain, lines)) for lines in paragraphs if lines))


def _wrapped(sentences: Iterable[str]) -> list[str]:
    return [line for text in sentences for line in textwrap.wrap(text, _WIDTH, subsequent_indent="  ")]


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    cells = [list(map(_plain, row)) for row in (header, *rows) if row]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]

    def line(row: list[str]) -> str:
        gaps = [" " * (width - width_of(cell)) for cell, width in zip(row, widths, strict=True)]
        return "  ".join(
            [row[0] + gaps[0], *(gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))]
        ).rstrip()

    return list(map(line, cells))
