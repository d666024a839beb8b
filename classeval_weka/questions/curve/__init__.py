"""`curve`: a score as the training set grows, or as the data is spoiled."""
