"""How well a sample of a grid estimates the whole, on the recorded grids of Table 4.6.

Run as a script, it prints the table of docs/sweeps.md. It needs no Java.
"""

from dataclasses import astuple

import numpy as np

from classeval_weka.questions.sweep.metrics import Metrics
from classeval_weka.questions.sweep.sampling import SampleEstimate
from classeval_weka.thesis.recording import read_runs


def whole_grids():
    return [runs.scores for runs in read_runs().values()]


def _one_draw(sample, scores, whole):
    estimate = SampleEstimate.of(sample, len(scores), (0, 1))
    p1, p2, s1, s2 = np.subtract(astuple(Metrics.of(sample)), astuple(whole))
    found = {
        "p1 error": abs(p1),
        "s1 error, %": 100 * abs(s1) / whole.s1,
        "p2 too low by": -p2,
        "s2 too low by": -s2,
        "best among, %": 100 * (np.mean(scores > sample.max()) <= estimate.best_among),
    }
    for name in ("p1", "s1"):
        low, high = getattr(estimate, f"{name}_interval")
        is_covered = low <= getattr(whole, name) <= high
        found[f"{name} covered, %"] = np.nan if np.isnan(low) else 100 * is_covered
    return found


def draw(grids, size, draws):
    """Each figure's mean over the draws, as an array with an entry for each grid."""
    random, means = np.random.default_rng(size), []
    for scores in grids:
        whole = Metrics.of(scores)
        samples = (random.choice(scores, size, replace=False) for _ in range(draws))
        found = [_one_draw(sample, scores, whole) for sample in samples]
        means.append(np.nanmean([list(each.values()) for each in found], axis=0))
    return dict(zip(found[0], np.transpose(means), strict=True))


if __name__ == "__main__":
    grids = whole_grids()
    print(len(grids), "grids")
    for size in (5, 10, 20, 40, 80):
        figures = draw(grids, size, 500)
        print(size, {name: float(f"{each.mean():.3g}") for name, each in figures.items()})
        print("  worst grid:", {n: round(e.min()) for n, e in figures.items() if "covered" in n})
