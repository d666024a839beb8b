"""The engine: plans the fits, runs them, and keeps the results."""
