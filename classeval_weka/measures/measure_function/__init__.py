"""The multi-dimensional measure function: NumPy geometry over a Model's predictions."""
