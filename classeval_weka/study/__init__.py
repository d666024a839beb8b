"""The Study, which says what to run, and the questions that it can ask."""
