"""`inspect`: what was read from a file, and what deserves a look."""
