"""Plots, each drawn on matplotlib axes."""
