"""Widgets that show how a file was read. Those that change the reading return new ReadOptions."""
