"""Significance tests, on one data set and across several."""
