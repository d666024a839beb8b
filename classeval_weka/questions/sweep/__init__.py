"""`sweep`: every configuration of a grid, and how much tuning matters."""
