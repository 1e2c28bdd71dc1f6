"""What regression is, before any search for the line."""
