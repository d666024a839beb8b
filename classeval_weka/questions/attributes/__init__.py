"""`attributes`: attribute selection, and a learner's permutation importance."""
