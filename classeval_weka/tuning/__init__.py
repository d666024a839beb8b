"""Grids of configurations, and learners that choose within their training set."""

from classeval_weka.tuning.recipe import Recipe
from classeval_weka.tuning.recipe_builder import build

Recipe._builder = build
