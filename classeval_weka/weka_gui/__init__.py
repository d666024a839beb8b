"""What the WEKA GUI reads and writes: result buffers and Experimenter files."""
