"""An analyst's model: its design matrix, fit, checks and predictions."""
