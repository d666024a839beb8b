"""Data sets, and reading and writing them. Only `loading` may call on Java."""
