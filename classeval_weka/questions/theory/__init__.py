"""`vc`, `srm`, `mdl` and `pac`: a model judged without test rows."""
