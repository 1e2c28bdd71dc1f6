"""A fitted model as sentences, tables, a report and files to take away."""
