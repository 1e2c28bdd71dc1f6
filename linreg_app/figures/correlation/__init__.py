"""Scenes of the correlation page."""
