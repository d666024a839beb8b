"""`choose`: which classifier to use on some data, and how good it will be."""
