"""What calamine does not tell: which cells are displayed as percentages, and which formulas have no value."""

import io
import re
import zipfile
from collections import defaultdict
from contextlib import nullcontext
from xml.etree import ElementTree

import numpy as np

from linreg_app.tables.reading.workbook_size import blocks, column_number, has_match, open_document_cells

_STYLES, _SHEETS, _LINKS = "xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
_OPEN_DOCUMENT = "content.xml"
_BUILT_IN_PERCENT = {"9", "10"}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*\]')  # quoted or escaped text, padding, a colour
_STYLED_CELL = rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^<>]{0,40} s="(?:%b)"'
_BARE_FORMULA = re.compile(
    rb'<c r="[A-Z]+(\d{1,7})"(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<>]*</f>(?:<v ?/>|<v></v>)?</c>'
)


def formatted_cells(data: bytes, sheet: str, position: int) -> tuple[dict[int, set[int]], np.ndarray]:
    """Each column's rows with a percentage, and the rows with a bare formula, from 0. Nothing for an .xls."""
    percents: dict[int, set[int]] = defaultdict(set)
    formulas: list[bytes] = []
    with zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else nullcontext() as archive:
        if archive and _OPEN_DOCUMENT in archive.namelist():
            for number, rows, columns, attributes in open_document_cells(archive.read(_OPEN_DOCUMENT)):
                for column in columns if number == position and b"percentage" in attributes else ():
                    percents[column].update(rows)
        elif archive and {_STYLES, _SHEETS, _LINKS} <= set(archive.namelist()):
            styles = "|".join(_percent_styles(archive)).encode()
            for block in blocks(archive, _part_of(sheet, archive)):
                for letters, row in (
                    re.findall(_STYLED_CELL % styles, block)
                    if styles and has_match(block, f' s="(?:{styles.decode()})"')
                    else ()
                ):
                    percents[column_number(letters) - 1].add(int(row) - 1)
                formulas += _BARE_FORMULA.findall(block) if b"</f>" in block else ()
    return percents, np.unique(np.array([*map(int, formulas)], np.int64)) - 1


def _percent_styles(archive: zipfile.ZipFile) -> list[str]:
    styles = ElementTree.fromstring(archive.read(_STYLES))
    formats = _BUILT_IN_PERCENT | {
        custom.get("numFmtId")
        for custom in styles.iterfind("{*}numFmts/{*}numFmt")
        if "%" in _LITERAL.sub("", custom.get("formatCode", ""))
    }
    cell_styles = styles.iterfind("{*}cellXfs/{*}xf")
    return [str(number) for number, style in enumerate(cell_styles) if style.get("numFmtId") in formats]


def _part_of(sheet: str, archive: zipfile.ZipFile) -> str:
    entries = ElementTree.fromstring(archive.read(_SHEETS)).iterfind("{*}sheets/{*}sheet")
    entry = next(entry for entry in entries if entry.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read(_LINKS))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    return target[1:] if target.startswith("/") else f"xl/{target}"
