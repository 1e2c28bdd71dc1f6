"""An analyst's model: its design, errors, tests, checks and predictions."""
