"""Learners, which are recipes, and the Models that they fit."""
