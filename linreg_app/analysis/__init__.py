"""From a table to a fitted model: formulas, data steps, model specs, predictions and the project."""
