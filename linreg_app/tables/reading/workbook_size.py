"""What a workbook would cost in memory, judged before calamine opens it."""

import io
import re
import zipfile
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from linreg_app.tables import limits
from linreg_app.tables.errors import TableError
from linreg_app.tables.reading.grid import column_letters

# A cell that closes itself is only formatted, and costs nothing.
_ADDRESS = re.compile(rb"""\br=["']([A-Za-z]{1,7})(\d{1,12})["'][^<>]{0,200}(?<!/)>""")
_OPEN_DOCUMENT_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell)?(?![-\w])([^<>]*)>")
_REPEATS = re.compile(rb"""-repeated=["'](\d{1,12})""")
_BLOCK_BYTES = 1 << 19
_OVERLAP = 256


def check_extent(rows: int, columns: int) -> None:
    if rows * columns > limits.MAX_SHEET_CELLS:
        raise TableError("sheet_too_large", rows=rows, columns=columns, limit=limits.MAX_SHEET_CELLS)


def check_zipped_workbook(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        names = [part.filename.lower() for part in parts]
        if "xl/workbook.bin" in names:  # .xlsb, whose extent cannot be seen from here
            raise TableError("not_a_table", name=name)
        if sum(part.file_size for part in parts) > limits.MAX_UNPACKED_BYTES:
            raise TableError("unpacked_too_large", limit=limits.MAX_UNPACKED_BYTES // limits.MEGABYTE)
        # Reading every part also proves the sizes that the archive states.
        for part in parts:
            _check_addresses(archive, part)
            if part.filename.lower() == "content.xml":
                _check_repeats(archive.read(part))


def _check_addresses(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> None:
    """In .xlsx every cell states its address, and one far-off cell stretches the whole sheet.

    Only a block with an address beyond the widest column so far, or beyond the rows that this width allows,
    is read closely. So if the width grows after the first block, the earlier ones are looked at again.
    """
    rows, columns = 0, 1
    for _ in range(2):
        grew = False
        for number, block in enumerate(blocks(archive, part)):
            far_column = _after(column_letters(columns - 1), "A", "Z")
            far_row = _after(str(limits.MAX_SHEET_CELLS // columns), "0", "9")
            beyond = rf"""\br=["'](?i:(?:{far_column})\d|[A-Z]+0*(?:{far_row}))"""
            if has_match(block, beyond) and (addresses := _ADDRESS.findall(block)):
                all_letters, numbers = zip(*addresses, strict=True)
                widest = max(columns, *map(column_number, set(all_letters)))
                grew |= number > 0 and widest > columns
                rows, columns = max(rows, *map(int, set(numbers))), widest
                check_extent(rows, columns)
        if not grew:
            return


def _after(text: str, lowest: str, highest: str) -> str:
    """A pattern for the numerals that count higher than `text`."""
    any_digit = f"[{lowest}-{highest}]"
    same_length = (
        f"{text[:at]}[{chr(ord(digit) + 1)}-{highest}]{any_digit}{{{len(text) - at - 1}}}"
        for at, digit in enumerate(text)
        if digit != highest
    )
    return "|".join([*same_length, f"{any_digit}{{{len(text) + 1},}}"])


def has_match(block: bytes, pattern: str) -> bool:
    """Arrow's regular expressions search many times faster than Python's."""
    return pc.match_substring_regex(pa.scalar(block), pattern).as_py()


def _check_repeats(content: bytes) -> None:
    """All sheets of an .ods are loaded together, so each counts as if it stood under the last one."""
    above = height = width = current = 0
    for sheet, rows, columns, _ in open_document_cells(content):
        if sheet != current:
            above, current = height, sheet
        height, width = above + rows.stop, max(width, columns.stop)
        check_extent(height, width)


def open_document_cells(content: bytes) -> Iterator[tuple[int, range, range, bytes]]:
    """Each cell with a value: its sheet's number, the rows and columns it fills, and its attributes."""
    sheet, rows, columns = -1, range(0), range(0)
    for tag in _OPEN_DOCUMENT_TAG.finditer(content):
        repeats = int(count[1]) if (count := _REPEATS.search(tag[2])) else 1
        if tag[1] is None:
            sheet, rows = sheet + 1, range(0)
        elif tag[1] == b"-row":
            rows, columns = range(rows.stop, rows.stop + repeats), range(0)
        else:
            columns = range(columns.stop, columns.stop + repeats)
            if b"value" in tag[2]:
                yield sheet, rows, columns, tag[2]


def blocks(archive: zipfile.ZipFile, part: zipfile.ZipInfo | str) -> Iterator[bytes]:
    with archive.open(part) as stream:
        tail = b""
        while block := stream.read(_BLOCK_BYTES):
            yield tail + block
            tail = block[-_OVERLAP:]


def column_number(letters: bytes) -> int:
    return sum(26**place * (letter - ord("A") + 1) for place, letter in enumerate(letters.upper()[::-1]))
