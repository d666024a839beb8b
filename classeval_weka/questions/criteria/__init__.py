"""`criteria`: which way of judging classifiers picks the best one."""
