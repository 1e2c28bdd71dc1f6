"""The largest input that is read. Each limit is checked before the memory is spent."""

MEGABYTE = 1024 * 1024

MAX_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_COLUMNS = 2_000
MAX_ROWS = 10_000_000
MAX_CELLS = 50_000_000
# A sheet is held as a full rectangle from A1 to its farthest cell, however empty.
MAX_SHEET_CELLS = 20_000_000
