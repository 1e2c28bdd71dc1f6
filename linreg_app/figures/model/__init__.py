"""A fitted model as scenes, tables, sentences and a report."""
