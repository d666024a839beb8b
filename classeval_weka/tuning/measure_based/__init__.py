"""MeasureBased: a tree of decision planes, tuned by simulated annealing to maximise MDMF."""
