"""Scenes of the fit page."""
