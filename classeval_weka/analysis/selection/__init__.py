"""Which criterion picks the best classifier, judged on rows that it has not seen."""
