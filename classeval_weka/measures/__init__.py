"""Measures, computed from kept predictions or from a Model."""
