"""What a workbook would cost in memory, judged before calamine opens it."""

import io
import math
import re
import zipfile
from collections.abc import Iterator

from linreg_app.tables import limits
from linreg_app.tables.errors import TableError

_WORKBOOK_PARTS = ("workbook.xml", "workbook.bin", "content.xml")
# A cell that closes itself is only formatted, and costs nothing.
_ADDRESS = re.compile(rb"""\br=["']([A-Za-z]{1,7})(\d{1,12})["'][^<>]{0,200}(?<!/)>""")
_BLOCK_BYTES = 1 << 22
_OVERLAP = 256


def check_extent(rows: int, columns: int) -> None:
    if rows * columns > limits.MAX_SHEET_CELLS:
        raise TableError("sheet_too_large", rows=rows, columns=columns, limit=limits.MAX_SHEET_CELLS)


def check_zipped_workbook(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if not any(part.filename.lower().endswith(_WORKBOOK_PARTS) for part in parts):
            raise TableError("archive", name=name)
        size = sum(part.file_size for part in parts)
        if size > limits.MAX_UNPACKED_BYTES:
            raise TableError(
                "unpacked_too_large",
                size=math.ceil(size / limits.MEGABYTE),
                limit=limits.MAX_UNPACKED_BYTES // limits.MEGABYTE,
            )
        # Reading every part also proves the sizes that the archive states.
        for part in parts:
            rows = columns = 0
            for block in _blocks(archive, part):
                if addresses := _ADDRESS.findall(block):
                    letters, numbers = zip(*addresses, strict=True)
                    rows = max(rows, *map(int, set(numbers)))
                    columns = max(columns, *map(_column_number, set(letters)))
                    check_extent(rows, columns)


def _blocks(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    with archive.open(part) as stream:
        tail = b""
        while block := stream.read(_BLOCK_BYTES):
            yield tail + block
            tail = block[-_OVERLAP:]


def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - ord("A") + 1) for place, letter in enumerate(letters.upper()[::-1]))
