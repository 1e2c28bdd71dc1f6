"""The numpy behind each view. Every number that it prints is on screen in that view."""
