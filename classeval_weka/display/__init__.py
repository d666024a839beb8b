"""Terminal tables, plots, exports and the HTML report."""
