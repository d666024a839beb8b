"""What keeps stored things open while the code changes: lasting names, and older fields."""
