"""What Results say. Nothing here trains."""
