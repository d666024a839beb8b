"""Choosing a learner: a portfolio of WEKA's schemes, a race among them, and a vote of the best."""
