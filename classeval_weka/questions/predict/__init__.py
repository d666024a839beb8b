"""`fit` and `predict`: a model of all the rows, and what it says of new ones."""
