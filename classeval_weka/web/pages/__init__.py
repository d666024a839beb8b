"""What the browser can ask for. Each module has the routes of one part of the workbench."""
