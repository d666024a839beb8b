"""`schemes`: WEKA's catalogue, and the options of one scheme."""
