"""What worker processes do for the server, which never starts Java itself."""
