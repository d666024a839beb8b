"""`mdmf`: classifiers ranked by the multi-dimensional measure function."""
