"""The parts of build_portfolio.py: its data sets, the batches that it tries, and their order."""
