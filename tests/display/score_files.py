"""Comparisons of any size, from made-up scores."""

import csv

import numpy as np

import classeval_weka as cw


def imported(path, names, sets, seed=0):
    """Each scheme is a little worse than the one before."""
    random = np.random.default_rng(seed)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["data", "fold", *names])
        for data in range(sets):
            means = np.linspace(0.9, 0.7, len(names)) + random.normal(0, 0.03, len(names))
            for fold in range(5):
                writer.writerow([f"data-set-no-{data}", fold, *random.normal(means, 0.01)])
    return cw.compare(cw.read_scores(path))
