"""Several learners on the same splits, and tests of their differences."""
