"""What the pages of a choice show: its headline, and its winner as the run's model."""

from dataclasses import replace

from classeval_weka.display.document import Document
from classeval_weka.learners.weka import WekaModel
from classeval_weka.questions.choose.document import figure_in_prose, span_in_prose, winner_line
from classeval_weka.questions.choose.result import Choice
from classeval_weka.questions.show.result import ModelView
from classeval_weka.web.repeat_texts import MODEL_FILE
from classeval_weka.web.run_folder import RunFolder, Shown


def _headline(choice: Choice) -> list[tuple[str, str]]:
    measure, estimate = choice.measure, choice.estimate
    found = [(f"Expected {choice.title}", figure_in_prose(measure, estimate.value))]
    if span := span_in_prose(measure, estimate):
        found.append(("Its 95 % interval", span))
    if choice.guess:
        found.append(("Always guessing", figure_in_prose(measure, choice.guess.score)))
    return [*found, ("Candidates finished", f"{len(choice.record.finalists):,}")]


def _winner(choice: Choice) -> Document:
    """The text of a vote or an SVM can run to megabytes, and tells a reader nothing."""
    line = winner_line(choice)
    if not choice.record.is_readable or choice.record.decides_by_cost:
        return Document("The winner", [choice.winner.label], blocks=[line])
    shown = ModelView(choice.model, label=choice.winner.label).document().in_full()
    return replace(shown, title="The winner", blocks=[*shown.blocks, line], provenance=[])


def with_winner(shown: Shown, folder: RunFolder, choice: Choice) -> Shown:
    """Saves the winner as the run's model, which gives the run its Predict tab."""
    assert isinstance(choice.model, WekaModel)
    choice.model.save(folder.outputs / MODEL_FILE)
    return replace(shown, headline=_headline(choice), model=_winner(choice))
