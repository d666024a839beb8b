"""What a user can ask. Each folder has one question's settings, result, document and plots."""
