"""Chapter 4 of the thesis: how much tuning matters."""
