"""Grids of configurations, and learners that choose within their training set."""
