"""Which cells of a sheet are displayed as percentages. calamine gives values without their formats."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import product
from xml.etree import ElementTree

from linreg_app.tables.reading.workbook_size import column_number, open_document_cells

_STYLES, _SHEETS, _LINKS = "xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
_OPEN_DOCUMENT = "content.xml"
_BUILT_IN_PERCENT = {"9", "10"}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*\]')  # quoted or escaped text, padding, a colour
_STYLED_CELL = rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^<>]{0,40} s="(?:%b)"'


def percent_cells(data: bytes, sheet: str, position: int) -> Iterator[tuple[int, int]]:
    """Rows and columns, counted from 0, of the sheet with that name and position. Nothing for an .xls."""
    if not data.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if _OPEN_DOCUMENT in archive.namelist():
            for number, rows, columns, attributes in open_document_cells(archive.read(_OPEN_DOCUMENT)):
                if number == position and b"percentage" in attributes:
                    yield from product(rows, columns)
        elif {_STYLES, _SHEETS, _LINKS} <= set(archive.namelist()) and (styles := _percent_styles(archive)):
            pattern = _STYLED_CELL % "|".join(styles).encode()
            for cell in re.finditer(pattern, archive.read(_part_of(sheet, archive))):
                yield int(cell[2]) - 1, column_number(cell[1]) - 1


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
