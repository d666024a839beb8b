"""Turns ARFF, CSV, xlsx and data frames into Datasets."""
