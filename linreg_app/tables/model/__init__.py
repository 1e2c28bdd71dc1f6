"""From a data set and a choice of terms to a design, and from a model to files."""
