"""What a workbook would cost in memory, judged before calamine opens it."""

import io
import re
import zipfile
from collections.abc import Iterator

from linreg_app.tables import limits
from linreg_app.tables.errors import TableError

# A cell that closes itself is only formatted, and costs nothing.
_ADDRESS = re.compile(rb"""\br=["']([A-Za-z]{1,7})(\d{1,12})["'][^<>]{0,200}(?<!/)>""")
_OPEN_DOCUMENT_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell)?(?![-\w])([^<>]*)>")
_REPEATS = re.compile(rb"""-repeated=["'](\d{1,12})""")
_BLOCK_BYTES = 1 << 22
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
            _check_addresses(blocks(archive, part))
            if part.filename.lower() == "content.xml":
                _check_repeats(archive.read(part))


def _check_addresses(blocks: Iterator[bytes]) -> None:
    """In .xlsx every cell states its address, and one far-off cell stretches the whole sheet."""
    rows = columns = 0
    for block in blocks:
        if addresses := _ADDRESS.findall(block):
            letters, numbers = zip(*addresses, strict=True)
            rows = max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(column_number, set(letters)))
            check_extent(rows, columns)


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
