"""Writes results as the tables, figures, methods and references of a paper."""
