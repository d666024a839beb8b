"""Writes a Document as text, tables, pictures or HTML."""
