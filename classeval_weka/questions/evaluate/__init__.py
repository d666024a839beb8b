"""`evaluate`: one learner on one data set, with the Explorer's numbers."""
