"""The widgets and tabs of the model page."""
