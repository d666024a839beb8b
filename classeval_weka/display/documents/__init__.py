"""A Document for each kind of result."""
