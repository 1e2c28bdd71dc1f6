"""A project as one `.linreg` file: a zip of versioned JSON and the source files. See docs/projects.md."""

import io
import zipfile
import zlib
from typing import Annotated

import msgspec

from linreg_app.analysis.errors import ModelError, ProjectError
from linreg_app.analysis.project import File, Project, Source
from linreg_app.analysis.spec import ModelSpec
from linreg_app.analysis.steps import Step
from linreg_app.tables import ReadOptions, TableError, limits, table_from_parquet
from linreg_app.tables.dataset import Dataset
from linreg_app.tables.examples import EXAMPLES, example

SUFFIX = ".linreg"
VERSION = 1
MAX_SOURCES = 50
_MANIFEST = "linreg-project.json"
_MAX_MANIFEST_BYTES = 8 * limits.MEGABYTE
_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    msgspec.DecodeError,
    EOFError,
    KeyError,
    OSError,
    RuntimeError,
    ValueError,
    OverflowError,
)


class _Version(msgspec.Struct):
    """All that every version of the manifest has in common."""

    version: Annotated[int, msgspec.Meta(ge=1)]


class _StoredSource(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    file: str  # its place in the zip
    reading: ReadOptions | None  # None for a table that came from no file, and is stored as Parquet
    steps: tuple[Step, ...]
    models: tuple[ModelSpec, ...]
    current: int
    example: str = ""


class _Manifest(_Version):
    sources: Annotated[list[_StoredSource], msgspec.Meta(min_length=1)]


def is_project(data: bytes, name: str) -> bool:
    """By its name, or by the zip's first entry, so that a damaged project is refused as one."""
    return name.lower().endswith(SUFFIX) or data[30:].startswith(_MANIFEST.encode())


def save(project: Project) -> bytes:
    """Raises ProjectError for a project too large to be opened again."""
    places: dict[bytes, str] = {}  # the sheets of a workbook share its bytes
    stored = []
    for source in project.sources:
        origin, key = source.origin, source.unprepared.key
        if isinstance(origin, File):
            name, data, reading = origin.name, origin.data, origin.table.reading
        else:
            name, data, reading = origin.file_name or key, origin.frame.to_parquet(index=False), None
        place = places.setdefault(data, f"sources/{len(places) + 1}")
        shipped = key if key in EXAMPLES else ""
        stored.append(
            _StoredSource(name, place, reading, source.steps, source.specs, source.current, shipped)
        )
    text = msgspec.json.format(msgspec.json.encode(_Manifest(VERSION, stored)), indent=1)
    _check_size(len(text), sum(map(len, places)), len(stored))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MANIFEST, text)
        for data, place in places.items():
            archive.writestr(place, data)
    return packed.getvalue()


def load(data: bytes) -> Project:
    """The whole project with its tables read and its steps run, or a ProjectError."""
    try:
        stored, files = _unpack(data)
        return Project(tuple(_restore(source, files[source.file]) for source in stored))
    except ProjectError:
        raise
    except (ModelError, TableError) as cause:
        raise ProjectError("unusable", reason=cause) from None
    except _UNREADABLE:
        raise ProjectError("damaged") from None


def _unpack(data: bytes) -> tuple[list[_StoredSource], dict[str, bytes]]:
    _check_size(0, len(data), 0)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = {entry.filename: entry for entry in archive.infolist()}
        size = entries[_MANIFEST].file_size
        _check_size(size, sum(entry.file_size for entry in entries.values()) - size, 0)

        def read(name: str) -> bytes:
            if entries[name].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ProjectError("damaged")
            with archive.open(name) as entry:
                return entry.read(entries[name].file_size + 1)  # never more than the size that was checked

        text = read(_MANIFEST)
        if (version := msgspec.json.decode(text, type=_Version).version) > VERSION:
            raise ProjectError("newer", version=version, known=VERSION)
        stored = msgspec.json.decode(text, type=_Manifest).sources
        _check_size(0, 0, len(stored))
        return stored, {name: read(name) for name in {source.file for source in stored}}


def _restore(stored: _StoredSource, data: bytes) -> Source:
    origin = File(stored.name, data, stored.reading) if stored.reading else _stored_table(stored, data)
    if isinstance(origin, File) and origin.table.questions:
        raise ProjectError("damaged")
    return Source(origin).with_models(stored.models, stored.current).with_steps(stored.steps)


def _stored_table(stored: _StoredSource, data: bytes) -> Dataset:
    table = table_from_parquet(data)
    # A shipped example brings its translated labels, as long as it is still the table that was saved.
    if stored.example in EXAMPLES and example(stored.example).frame.equals(table.frame):
        return example(stored.example)
    return Dataset.from_table(table, stored.name)


def _check_size(manifest: int, files: int, sources: int) -> None:
    if manifest > _MAX_MANIFEST_BYTES or files > limits.MAX_BYTES or sources > MAX_SOURCES:
        raise ProjectError("too_large", limit=limits.MAX_BYTES // limits.MEGABYTE, sources=MAX_SOURCES)
