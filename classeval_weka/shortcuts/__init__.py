"""Faster ways to the very probabilities that plain WEKA gives."""
