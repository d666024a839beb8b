"""Data sets, and reading and writing them. Nothing here needs Java."""
