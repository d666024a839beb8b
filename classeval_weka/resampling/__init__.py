"""Ways to cut a data set into training and test rows."""
