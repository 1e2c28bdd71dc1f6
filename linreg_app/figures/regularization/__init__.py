"""Scenes of the regularization page. The slider "alpha" is answered in the browser."""
