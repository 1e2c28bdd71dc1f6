"""What calamine does not tell of a zipped workbook: its cost in memory, percentages and empty formulas."""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile, ZipInfo

import pyarrow as pa
import pyarrow.compute as pc
from xlsxwriter.utility import xl_col_to_name

from linreg_app.tables import limits
from linreg_app.tables.errors import TableError, check_extent, check_unpacked

# A cell that closes itself is only formatted, and costs nothing.
_ADDRESS = re.compile(rb"""\br=["']([A-Za-z]{1,7})(\d{1,12})["'][^<>]{0,200}(?<!/)>""")
_CELL_START = rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^<>]{0,40}'
_BARE_FORMULA = rb'<c r="[A-Z]+(\d{1,7})"(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<>]*</f>(?:<v ?/>|<v></v>)?</c>'
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*\]')  # in a format: quoted or escaped text, padding, a colour
_INDEX_PARTS = ("xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels")
_BLOCK_BYTES = 1 << 19


def check_zipped_workbook(archive: ZipFile, name: str) -> None:
    if "xl/workbook.bin" in map(str.lower, archive.namelist()):  # .xlsb, whose extent cannot be seen
        raise TableError("not_a_table", name=name)
    check_unpacked(sum(part.file_size for part in archive.infolist()))
    for part in archive.infolist():  # reading every part also proves the sizes that the archive states
        if (width := _widened(archive, part, 0)) is not None:
            _widened(archive, part, width)
    heights, width = {}, 0
    for sheet, rows, columns, _ in _open_document_cells(archive):  # all sheets are loaded together
        heights[sheet], width = rows.stop, max(width, columns.stop)
        check_extent(sum(heights.values()), width)


def _widened(archive: ZipFile, part: ZipInfo, width: int) -> int | None:
    """Check the cells' addresses. Gives the width if it grew so late that earlier rows need another look.

    Only a block with an address beyond the width so far, or the rows that this allows, is read closely.
    """
    height, late = 0, None
    for number, block in enumerate(_blocks(archive, part)):
        far_column = _after(xl_col_to_name(max(width - 1, 0)), "A", "Z")
        far_row = _after(str(limits.MAX_SHEET_CELLS // max(width, 1)), "0", "9")
        if _has(block, rf"""\br=["'](?i:(?:{far_column})\d|[A-Z]+0*(?:{far_row}))"""):
            cells = _ADDRESS.findall(block)
            widest = max([width, *(column_number(letters) for letters in dict(cells))])
            late, width = widest if number and widest > width else late, widest
            check_extent(height := max([height, *(int(row) for _, row in cells)]), width)
    return late


def _after(text: str, lowest: str, highest: str) -> str:
    """A pattern for the numerals that count higher than `text`."""
    any_digit = f"[{lowest}-{highest}]"
    higher = {at: f"[{chr(ord(digit) + 1)}-{highest}]" for at, digit in enumerate(text) if digit != highest}
    as_long = (f"{text[:at]}{digit}{any_digit}{{{len(text) - at - 1}}}" for at, digit in higher.items())
    return "|".join([*as_long, f"{any_digit}{{{len(text) + 1},}}"])


def column_number(letters: bytes) -> int:
    return sum(26**place * (letter - ord("A") + 1) for place, letter in enumerate(letters.upper()[::-1]))


def formatted_cells(archive: ZipFile, sheet: str, position: int) -> tuple[dict[int, set[int]], set[int]]:
    """Each column's rows with a percentage, from 0, and the numbers of the rows with a bare formula."""
    percents: dict[int, set[int]] = defaultdict(set)
    formulas: set[int] = set()
    for number, rows, columns, attributes in _open_document_cells(archive):
        for column in columns if number == position and b"percentage" in attributes else ():
            percents[column].update(rows)
    if not set(_INDEX_PARTS) <= set(archive.namelist()):
        return percents, formulas
    styles, sheets, links = (ElementTree.fromstring(archive.read(part)) for part in _INDEX_PARTS)
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")}
    formats = {"9", "10", *(number for number, code in codes.items() if "%" in _LITERAL.sub("", code))}
    used = [str(at) for at, xf in enumerate(styles.iterfind("{*}cellXfs/*")) if xf.get("numFmtId") in formats]
    style = f' s="(?:{"|".join(used)})"'
    entry = next(entry for entry in sheets.iterfind("{*}sheets/*") if entry.get("name") == sheet)
    target = next(link.attrib["Target"] for link in links if link.get("Id") in entry.attrib.values())
    for block in _blocks(archive, target[1:] if target.startswith("/") else f"xl/{target}"):
        if used and _has(block, style):
            for letters, row in re.findall(_CELL_START + style.encode(), block):
                percents[column_number(letters) - 1].add(int(row) - 1)
        formulas.update(map(int, re.findall(_BARE_FORMULA, block) if b"</f>" in block else ()))
    return percents, formulas


def _open_document_cells(archive: ZipFile) -> Iterator[tuple[int, range, range, bytes]]:
    """Each cell of an .ods with a value: its sheet's number, its rows and columns, and its attributes."""
    content = b"".join(archive.read(part) for part in archive.namelist() if part.lower() == "content.xml")
    sheet, rows, columns = -1, range(0), range(0)
    for tag in re.finditer(rb"<table:(?:covered-)?table(-row|-cell)?(?![-\w])([^<>]*)>", content):
        repeats = int(count[1]) if (count := re.search(rb"""-repeated=["'](\d{1,12})""", tag[2])) else 1
        if tag[1] is None:
            sheet, rows = sheet + 1, range(0)
        elif tag[1] == b"-row":
            rows, columns = range(rows.stop, rows.stop + repeats), range(0)
        elif (columns := range(columns.stop, columns.stop + repeats)) and b"value" in tag[2]:
            yield sheet, rows, columns, tag[2]


def _blocks(archive: ZipFile, part: ZipInfo | str) -> Iterator[bytes]:
    """They overlap, so that no tag is lost at an edge."""
    with archive.open(part) as stream:
        block = b""
        while more := stream.read(_BLOCK_BYTES):
            yield (block := block[-256:] + more)


def _has(block: bytes, pattern: str) -> bool:
    """Arrow's regular expressions search many times faster than Python's."""
    return pc.match_substring_regex(pa.scalar(block), pattern).as_py()
