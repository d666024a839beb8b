"""Results as files: a report, an exported table, and the folder for a paper."""
