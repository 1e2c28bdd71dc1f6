"""Why a file was refused."""

from linreg_app.tables import limits
from linreg_app.texts import Texts


class Refusal(ValueError):
    """`code` names the cause among the catalog's `texts`, and str() words it in English."""

    texts: str

    def __init__(self, code: str, **fields: object) -> None:
        super().__init__(code)
        self.code = code
        self.fields = fields

    def words(self, t: Texts) -> str:
        return t(f"{self.texts}.{self.code}", **self.fields)

    def __str__(self) -> str:
        return self.words(Texts())


class TableError(Refusal):
    """A file that gives no table."""

    texts = "reading.error"


def check_size(rows: int, columns: int) -> None:
    """Refuse a rectangle of cells that is past a limit."""
    for code, count, limit in (
        ("too_many_columns", columns, limits.MAX_COLUMNS),
        ("too_many_rows", rows, limits.MAX_ROWS),
        ("too_many_cells", rows * columns, limits.MAX_CELLS),
    ):
        if count > limit:
            raise TableError(code, count=count, limit=limit)


def check_extent(rows: int, columns: int) -> None:
    """Refuse a sheet that reaches too far from A1."""
    if rows * columns > limits.MAX_SHEET_CELLS:
        raise TableError("sheet_too_large", rows=rows, columns=columns, limit=limits.MAX_SHEET_CELLS)


def check_unpacked(size: int) -> None:
    """Refuse a file that unpacks to too many bytes."""
    if size > limits.MAX_UNPACKED_BYTES:
        raise TableError("unpacked_too_large", limit=limits.MAX_UNPACKED_BYTES // limits.MEGABYTE)
