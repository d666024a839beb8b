"""A paper's folder: tables, figures, methods and references."""
