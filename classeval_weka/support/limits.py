"""Sizes past which input is refused rather than left to exhaust the machine."""

FILE_BYTES = 2 * 1024**3
"""A data file, unpacked."""
LINE_BYTES = 16 * 1024**2
COLUMNS = 500_000
SMALL_FILE_BYTES = 64 * 1024**2
"""A result buffer, grid, cost matrix or table of scores."""
NESTING = 20
"""Schemes within schemes, and relations within relations."""
CONFIGURATIONS = 100_000
"""A grid, after sampling."""
SPLITS = 1_000_000
"""A resampling."""
DENSE_CELLS = 250_000_000
"""Sparse data that a job must lay out in full."""
SPLIT_ROWS = 2_500_000_000
"""A resampling's splits times the rows: leave-one-out of 50,000 rows."""
TRIAL_BYTES = 2 * 1024**3
"""One learner's predictions under one resampling, which scoring holds in memory."""
MEMORY_BYTES = 4 * 1024**3
"""The predictions of a whole run that has no store on disk."""
