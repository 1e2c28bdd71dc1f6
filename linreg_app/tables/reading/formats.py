"""Archives, Parquet, Stata, SPSS, JSON records, and data as textbooks print it."""

import gzip
import io
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import pandas as pd
import pyarrow as pa
import pyarrow.parquet

from linreg_app.tables import limits
from linreg_app.tables.errors import TableError, check_size, check_unpacked
from linreg_app.tables.options import FILE_TYPES
from linreg_app.tables.reading.grid import Grid
from linreg_app.tables.reading.strings import tidy
from linreg_app.tables.reading.workbook import as_text

_OTHER_ARCHIVES = (b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ", b"BZh91AY")
_WORKBOOK_PARTS = ("workbook.xml", "workbook.bin", "content.xml")
_STATA = re.compile(rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01.{7}", re.DOTALL)
_JSON = re.compile(rb'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
# (1, 54), (2, 56); or a line such as x = 1, 2, 3 for each variable.
_POINT = r"[(\[]([^()\[\],\n]+(?:,[^()\[\],\n]+)+)[)\]]"
_POINTS = re.compile(rf"(?P<names>[^\d\n(\[{{]*\n)?[\s\[{{]*(?:{_POINT}[\s,;]*){{2,}}[\s\]}}.]*")
_LIST = re.compile(
    r"(?m)^ *([^\W\d][\w ]*?) *(?:[:=：]|<-) *(?:c?\(|[\[{])?([-+.\d]+(?:[,， ]+[-+.\d]+){2,})[)\]};]*\s*?$"
)
# An x row over a y row, continued in further pairs of rows.
_WRAPPED = re.compile(r"(?im)^(x)[:=,\t ]+([-+.\d][-+.,\d\t ]*?)\r?\n(y)[:=,\t ]+([-+.\d][-+.,\d\t ]*?)\r?$")
_LONGEST_TYPED = 50_000
_README = re.compile(r"(?:^|/)(?:\.|__MACOSX|readme|licen[cs]e|metadata_)", re.IGNORECASE)


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except TableError:
        raise
    except Exception as error:  # each library has errors of its own
        raise TableError("unreadable", name=name) from error


def unpacked(data: bytes, name: str) -> bytes:
    """The one table inside a zip or gzip; any other file as it is."""
    if data.startswith(_OTHER_ARCHIVES):
        raise TableError("archive", name=name)
    if data.startswith(b"\x1f\x8b"):
        with _refusing_damage(name):
            return _within_limit(gzip.GzipFile(fileobj=io.BytesIO(data)))
    if not data.startswith(b"PK\x03\x04") or not zipfile.is_zipfile(io.BytesIO(data)):
        return data
    with _refusing_damage(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if any(part.lower().endswith(_WORKBOOK_PARTS) for part in archive.namelist()):
            return data
        parts = [part for part in archive.namelist() if part.rpartition(".")[2].lower() in FILE_TYPES]
        tables = [part for part in parts if not _README.search(part)]
        if len(tables) != 1:
            raise TableError("several_files" if tables else "not_a_table", name=name, count=len(tables))
        return _within_limit(archive.open(tables[0]))


def _within_limit(stream: IO[bytes] | gzip.GzipFile) -> bytes:
    with stream:
        content = stream.read(limits.MAX_UNPACKED_BYTES + 1)
    check_unpacked(len(content))
    return content


def data_set_grid(data: bytes, name: str) -> Grid | None:
    """None for a file in none of these formats. Value labels take the place of their codes."""
    with _refusing_damage(name):
        if data.startswith(b"PAR1") and data.endswith(b"PAR1"):
            table = parquet_table(data, name)
            names = [column for column in table.column_names if not column.startswith("__index_level_")]
            return _named_grid({column: table[column].combine_chunks() for column in names})
        if data.startswith((b"$FL2", b"$FL3")) or (_STATA.match(data) and b"\0" in data[:2000]):
            return _labelled(data)
    return None


def parquet_table(data: bytes, name: str) -> pa.Table:
    with _refusing_damage(name):
        file = pyarrow.parquet.ParquetFile(pa.BufferReader(data))
        check_size(file.metadata.num_rows, file.metadata.num_columns)
        check_unpacked(sum(file.metadata.row_group(at).total_byte_size for at in range(file.num_row_groups)))
        batches, size = [], 0
        # In small batches: a long text that is stored once may fill every row.
        for batch in file.iter_batches(1024):
            check_unpacked(size := size + batch.nbytes)
            batches.append(batch)
        table = pa.Table.from_batches(batches, file.schema_arrow)
        table.validate(full=True)
        return table


def _labelled(data: bytes) -> Grid:
    import pyreadstat  # slow to import, and seldom needed

    read = pyreadstat.read_sav if data.startswith(b"$FL") else pyreadstat.read_dta
    _, header = read(io.BytesIO(data), metadataonly=True)
    check_size(header.number_rows or 0, header.number_columns or 0)
    most_rows = limits.MAX_UNPACKED_BYTES // max(sum(header.variable_storage_width.values()), 1)
    if (header.number_rows or 0) > most_rows:
        check_unpacked(limits.MAX_UNPACKED_BYTES + 1)
    frame, _ = read(io.BytesIO(data), row_limit=most_rows + 1)
    check_unpacked(len(frame) * limits.MAX_UNPACKED_BYTES // most_rows)
    columns: dict[str, pa.Array | list[object]] = {}
    for name in header.column_names:
        column = frame[name]
        labels = header.variable_value_labels.get(name, {})
        if header.readstat_variable_types[name] == "float":
            column = column.astype("float32")  # so that 0.1 is not written 0.10000000149
        # Where only a few values have a label, such as 99 for "refused", the rest are still numbers.
        if labels and column.dropna().isin(labels).any():
            columns[name] = [labels.get(value, value) if pd.notna(value) else None for value in column]
        else:
            columns[name] = pa.array(column, from_pandas=True)
    return _named_grid(columns)


def json_grid(text: bytes, name: str) -> Grid | None:
    """A list of records, one record to a line, or an object with one such list. None if it is no JSON."""
    if not _JSON.match(text):
        return None
    try:
        try:
            records = json.loads(text)
        except json.JSONDecodeError:
            records = [json.loads(line) for line in text.splitlines() if line.strip()]
        if isinstance(records, dict):
            (records,) = (each for each in records.values() if isinstance(each, list) and each)
        flat = [dict(_flattened(record)) for record in records]
    except (ValueError, AttributeError, RecursionError) as error:
        raise TableError("not_records", name=name) from error
    names = dict.fromkeys(key for record in flat for key in record)
    check_size(len(flat), len(names))
    with _refusing_damage(name):
        return _named_grid({key: [record.get(key) for record in flat] for key in names})


def _flattened(record: dict[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in record.items():
        yield from (
            _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]
        )


def textbook_rows(data: bytes) -> bytes | None:
    """Points or lists of values, rewritten with commas. None for any other text."""
    text = data.decode() if len(data) < _LONGEST_TYPED else ""
    points = text.replace("（", "(").replace("）", ")").replace("，", ",")
    rows = re.findall(_POINT, points) if (match := _POINTS.fullmatch(points)) else []
    if match and re.search(r",\D|,\d(?!\d\d\b)|\d{4},", "".join(rows)):  # (1,234) alone is a loss
        return ((match["names"] or "") + "\n".join(rows)).encode()
    if len(pairs := _WRAPPED.findall(text)) > 1 and not _WRAPPED.sub("", text).strip():
        x_name, x_values, y_name, y_values = zip(*pairs, strict=True)
        text = f"{x_name[0]}: {', '.join(x_values)}\n{y_name[0]}: {', '.join(y_values)}".replace("\t", " ")
    lists = _LIST.findall(text) if _LIST.match(text.lstrip()) else []
    if len(lists) > 1 and not _LIST.sub("", text).strip():
        return "\n".join(",".join([name, *_listed(values)]) for name, values in lists).encode()
    return None


def _listed(values: str) -> list[str]:
    """Where spaces alone part the values, a comma inside one belongs to it."""
    separator = r"[,，]? +" if re.search(r"\d +[-+.\d]", values) else "[,， ]+"
    return [f'"{value}"' for value in re.split(separator, values)]


def _named_grid(columns: dict[str, pa.Array | list[object]]) -> Grid:
    cells = [tidy(pa.concat_arrays([pa.array([name]), as_text(values)])) for name, values in columns.items()]
    texts = (at for at, values in enumerate(columns.values()) if "string" in str(getattr(values, "type", "")))
    return Grid(cells, is_named=True, text_columns=frozenset(texts))
