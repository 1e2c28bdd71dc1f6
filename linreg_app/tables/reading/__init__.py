"""The steps of `read_table`: bytes -> grid of cells -> header and body -> typed columns."""
