"""What a learner chose for itself in each split: a winner of its tuning, or attributes."""

from collections import Counter

from classeval_weka.running.results import Trial


def winning_schemes(trial: Trial) -> list[str | None] | None:
    """The scheme that won in each split, None where the fit failed. None if nothing was tuned."""
    schemes = [entry.get("scheme") for entry in trial.chosen]
    return schemes if any(schemes) else None


def wins(trial: Trial) -> dict[str, list[int]]:
    """The splits, from 1, that each winner won, by its short name. The commonest is first."""
    won: dict[str, list[int]] = {}
    for split, entry in enumerate(trial.chosen, 1):
        if "winner" in entry:
            won.setdefault(entry["winner"], []).append(split)
    return dict(sorted(won.items(), key=lambda item: -len(item[1])))


def kept_attributes(trial: Trial) -> dict[str, int]:
    """The number of splits in which selection kept each attribute. The commonest is first."""
    names = (name for entry in trial.chosen for name in entry.get("attributes", ()))
    return dict(Counter(names).most_common())


def selected_in(trial: Trial) -> list[dict[str, str | int]]:
    """The counts of `kept_attributes`, as they stand in JSON."""
    return [{"attribute": name, "selected_in": n} for name, n in kept_attributes(trial).items()]
