"""Small things that every layer uses: arrays, limits, rounding, threads and events."""
