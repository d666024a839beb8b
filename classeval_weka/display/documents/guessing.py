"""The sentences of a conclusion on always guessing, and on learners without probabilities."""

from collections.abc import Callable, Iterable, Sequence

from classeval_weka.analysis.guessing import Guess
from classeval_weka.display.document import joined, quoted
from classeval_weka.measures.measure import Measure
from classeval_weka.running.results import Trial
from classeval_weka.support.rounding import fixed

_STANDINGS = {
    "v": ("beats that", "beat that"),
    "": ("is not shown to beat that", "are not shown to beat that"),
    "*": ("is worse than that", "are worse than that"),
}
_MOST_NAMED = 4


def score_in_prose(measure: Measure, value: float) -> str:
    """A score as a sentence gives it: accuracy and error in per cent."""
    return f"{fixed(100 * value, 2)} %" if measure.counts_hits else fixed(value)


def _guess_figure(guess: Guess, shown: Callable[[float], str] = fixed) -> str:
    """The opening of the sentence on guessing, with its score."""
    figure = f"Always guessing (ZeroR) gives {shown(guess.score)}"
    if guess.fixed_score is None:
        return figure
    return f"{figure}, and always answering {guess.fixed_answer} gives {shown(guess.fixed_score)}"


def guess_sentence(guess: Guess, shown: Callable[[float], str] = fixed) -> str:
    """What guessing scores, and which of the learners that were tested beat it."""
    findings = []
    for mark, (one, several) in _STANDINGS.items():
        names = [quoted(label) for label, own in guess.marks.items() if own == mark]
        if names:
            findings.append(f"{joined(names)} {one if len(names) == 1 else several}")
    ending = f"; {', and '.join(findings)}" if findings else ""
    return f"{_guess_figure(guess, shown)}{ending}."


def bare_label_sentences(trials: Iterable[Trial], measure: Measure, outcome: str) -> list[str]:
    """A sentence for each kind of learner that the measure misjudges, with the `outcome`."""
    by_advice: dict[str, dict[str, None]] = {}
    for trial in trials:
        if trial.is_misjudged_by(measure) and trial.bare_labels:
            by_advice.setdefault(trial.bare_labels.advice, {})[trial.label] = None
    return [
        f"{_some_of(list(labels))} {'gives' if len(labels) == 1 else 'give'} labels and no "
        f"probabilities, which {measure.name} cannot judge{outcome}. {advice}"
        for advice, labels in by_advice.items()
    ]


def _some_of(labels: Sequence[str]) -> str:
    names = [quoted(label) for label in labels]
    if len(names) > _MOST_NAMED:
        names = [names[0], f"{len(names) - 1:,} more"]
    return joined(names)
