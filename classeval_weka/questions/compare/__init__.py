"""`compare`: several learners on the same splits, with tests of their differences."""
