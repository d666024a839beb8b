"""Decides whether a scheme or a model from someone else may run. Start at `admission.admit`."""
