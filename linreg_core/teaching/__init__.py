"""The experiments behind the teaching pages, built from the rest of the core."""
