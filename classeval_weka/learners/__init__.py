"""Learners, which are recipes, and the Models that they fit."""

from classeval_weka.learners.base import Learner
from classeval_weka.learners.steps import SteppedLearner

Learner._behind_steps = SteppedLearner
