"""Short ways to read a text and look at the result."""

import pandas as pd
import pytest

from linreg_app.tables import ReadOptions, TableError, read_table


def read(content, **options):
    data = content if isinstance(content, bytes) else content.encode()
    return read_table(data, "data.csv", ReadOptions(**options))


def contents(table):
    """The columns as lists, with None for a missing value."""
    return {
        name: [None if pd.isna(cell) else cell for cell in column] for name, column in table.frame.items()
    }


def read_cells(cells, name="v", **options):
    """A table whose second column holds `cells`."""
    return read(f"row\t{name}\n" + "".join(f"{row}\t{cell}\n" for row, cell in enumerate(cells)), **options)


def noted(table):
    """Each note's code, with the rows that it names."""
    return {note.code: note.rows.tolist() for note in table.notes}


def refusal(content, **options):
    with pytest.raises(TableError) as raised:
        read(content, **options)
    return raised.value


def answered(content):
    """The table that each answer to the first question gives."""
    data = content if isinstance(content, bytes) else content.encode()
    return [read_table(data, "data.csv", choice.apply()) for choice in read(data).questions[0].choices]
