"""Scenes of the descent and learning-rate pages."""
