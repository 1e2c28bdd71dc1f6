"""The views of each teaching page, importable without showing the page."""
