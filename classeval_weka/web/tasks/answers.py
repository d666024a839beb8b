"""Asks the core what a run asks, and says what of the answer is shown and kept."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document, Table, joined
from classeval_weka.display.writers.exports import csv_text, json_text
from classeval_weka.errors import FitError, HeapError
from classeval_weka.learners.weka import WekaModel
from classeval_weka.paper.export import export_text
from classeval_weka.questions.answers import documents_of
from classeval_weka.questions.attributes.selection import AttributeSelection
from classeval_weka.questions.choose.result import Choice
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.questions.predict.question import predict
from classeval_weka.questions.show.result import ModelView
from classeval_weka.running.runner import Runner
from classeval_weka.study.definition import Study
from classeval_weka.study.findings import Findings
from classeval_weka.study.paths import within
from classeval_weka.study.sources import Source
from classeval_weka.support.events import keeping_notes, note
from classeval_weka.support.output_files import write_text
from classeval_weka.support.plain_data import strict
from classeval_weka.support.rounding import fixed, trimmed
from classeval_weka.web.entries import RunEntry
from classeval_weka.web.repeat_texts import MODEL_FILE, checked_file
from classeval_weka.web.run_folder import ALL_ROWS, EXPLORER_TEXT, RunFolder, Shown
from classeval_weka.web.tasks.choices import with_winner
from classeval_weka.web.workspace import write_json
from classeval_weka.weka_gui.document import tally_sentence
from classeval_weka.weka_gui.explorer_text import explorer_text
from classeval_weka.weka_gui.selection_text import selection_text

latest: dict[RunFolder, Findings] = {}
"""The findings of the study that this process ran last, which is the likeliest to be explored."""
_VERDICTS = {"match": "It reproduces", "different": "It differs", "unchecked": "Not checked"}


@dataclass(frozen=True)
class Answered:
    """What is shown, and the files that are yet to be written, each by its name."""

    shown: Shown
    files: dict[str, Callable[[], str]] = field(default_factory=dict)


def findings_of(folder: RunFolder, run: RunEntry, runner: Runner) -> Findings:
    """Runs the study. What the store holds is not fitted again."""
    latest.clear()
    latest[folder] = runner.run(Study.from_dict(folder.repeating(run).request, folder.inputs))
    return latest[folder]


def _shown(documents: list[Document]) -> Shown:
    first = documents[0]
    return Shown(documents, first.conclusion[0] if first.conclusion else first.title)


def _answered(whole: Answer, parts: list[Answer]) -> Answered:
    """The parts as a report has them, and the files that every result can fill."""
    files: dict[str, Callable[[], str]] = {
        "figures.json": lambda: json_text(whole.to_dict()),
        "table.csv": partial(export_text, parts, "csv"),
        "table.tex": partial(export_text, parts, "latex"),
    }
    return Answered(_shown([document.in_full() for document in documents_of(parts)]), files)


def _terms(evaluation: Evaluation) -> str:
    """What sets the figures to conclude from apart from the Explorer's, if anything does."""
    terms = ["at the threshold"] if evaluation.decision else []
    if evaluation.inside_folds:
        terms.append(f"with {joined(evaluation.leaking_filters)} inside the folds")
    return ", ".join(terms)


def _headline(evaluation: Evaluation) -> list[tuple[str, str]]:
    """The figures to conclude from: at the threshold, and with no filter that leaks."""
    score, total = evaluation.score, evaluation.judged.predictions.total
    if not evaluation.data.labels:
        names = {"correlation": "Correlation", "mae": "Mean absolute error", "rmse": "RMS error"}
        return [(name, trimmed(score(key))) for key, name in names.items()]
    area = evaluation.judged.figures["weighted_auc"]
    if evaluation.record.probability and not evaluation.decision and evaluation.calibration:
        return [
            ("ROC area", fixed(area, 3, shortest=True)),
            ("Observed/expected", fixed(evaluation.calibration.observed_expected.value, 2)),
            ("Calibration slope", fixed(evaluation.calibration.slope.value, 2)),
        ]
    return [
        ("Correctly classified", f"{fixed(100 * score('accuracy'), 2)} %"),
        ("Wrong", f"{trimmed(total * score('error'), 2)} of {trimmed(total, 2)}"),
        ("Kappa", trimmed(score("kappa"))),
        ("ROC area, weighted", fixed(area, 3, shortest=True)),
    ]


def _document(evaluation: Evaluation) -> Document:
    """The page sets the Explorer's matrix near a headline that may count other predictions."""
    # The appendix is the model, which has a tab of its own here.
    document = replace(evaluation.document(), appendix=None)
    matrices = (x for x in document.blocks if isinstance(x, Table) and x.kind == "confusion")
    matrix = next(matrices, None)
    if matrix is None or not (terms := _terms(evaluation)):
        return document
    caption = f"These counts are the Explorer's, and not those {terms}."
    blocks = [replace(matrix, caption=caption) if x is matrix else x for x in document.blocks]
    return replace(document, blocks=blocks)


def _model_of(folder: RunFolder, evaluation: Evaluation) -> Document | None:
    """The Document of the model that, as in the Explorer, an evaluation trains on all the rows."""
    try:
        write_text(folder.outputs / EXPLORER_TEXT, explorer_text(evaluation))
    except (FitError, HeapError) as error:
        note(f"There is no model, as training on all the rows failed: {error}")
        return None
    if isinstance(evaluation.model, WekaModel):
        with keeping_notes(aloud=False):
            evaluation.model.save(folder.outputs / MODEL_FILE)
    view = ModelView(evaluation.model, evaluation.prepared, label=evaluation.learner.label)
    return replace(view.document().in_full(), title="The model of all rows", provenance=[])


def _evaluated(folder: RunFolder, evaluation: Evaluation) -> Answered:
    """An evaluation has the Explorer's further tabs: the threshold, the model and the text."""
    model = None if evaluation.record.probability else _model_of(folder, evaluation)
    shown = replace(
        _shown([_document(evaluation)]),
        headline=_headline(evaluation),
        terms=_terms(evaluation),
        model=model,
        labels=list(evaluation.data.labels),
        positive=evaluation.positive_label,
    )
    files: dict[str, Callable[[], str]] = {
        "figures.json": lambda: json_text(evaluation.to_dict()),
        "predictions.csv": lambda: csv_text(*evaluation.prediction_rows()),
        "table.tex": partial(export_text, evaluation, "latex"),
    }
    return Answered(shown, files)


def _studied(folder: RunFolder, run: RunEntry, runner: Runner) -> Answered:
    findings = findings_of(folder, run, runner)
    if isinstance(findings.answers[0], Evaluation):
        return _evaluated(folder, findings.answers[0])
    found = _answered(findings.answers[0] if len(findings) == 1 else findings, findings.answers)
    if isinstance(findings.answers[0], Choice):
        folder.keep_request(findings.study.to_dict(folder.inputs))
        found = replace(found, shown=with_winner(found.shown, folder, findings.answers[0]))
    if isinstance(findings.answers[0], AttributeSelection):
        write_text(folder.outputs / EXPLORER_TEXT, selection_text(findings.answers[0]))
    return replace(found, shown=replace(found.shown, failed=findings.failed))


def _predicted(folder: RunFolder, run: RunEntry, runner: Runner) -> Answered:
    settings = dict(run.request)
    rows = folder.inputs / settings.pop("file")
    # The model is one that a worker trained and saved; no page can bring one.
    found = predict(folder.inputs / MODEL_FILE, rows, trust=True, **settings)
    rounded = [f"p({label})" for label in found.data.labels] or ["predicted"]
    write_json(
        folder.outputs / ALL_ROWS, strict({"columns": found.rows.columns, "rounded": rounded})
    )
    files: dict[str, Callable[[], str]] = {
        "predictions.csv": lambda: csv_text(*found.prediction_rows())
    }
    return Answered(_shown(found.documents()), files)


def _source(folder: RunFolder, entry: str | dict[str, Any]) -> Source:
    name, reading = checked_file(entry)
    return Source(within(str(folder.inputs), name), reading=reading)


def _checked(folder: RunFolder, run: RunEntry, runner: Runner) -> Answered:
    from classeval_weka.weka_gui.checks import verify_all

    settings = dict(run.request)
    buffers = [folder.inputs / name for name in settings.pop("buffers")]
    data = [_source(folder, entry) for entry in settings.pop("data")]
    if "test" in settings:
        settings["test"] = _source(folder, settings["test"])
    checked = verify_all(buffers, data, runner=runner, **settings)
    found = _answered(checked, [checked])
    if len(checked.files) > 1:
        return found
    for warning in (warning for result in checked.results for warning in result.warnings):
        note(warning)
    documents, tally = documents_of(list(checked.results)), checked.files[0].tally
    headline = [(status.capitalize(), str(count)) for status, count in tally.items()]
    if len(documents) == 1:
        shown = Shown(
            documents,
            documents[0].title,
            headline=[("Verdict", _VERDICTS[checked.results[0].status])],
        )
    else:
        shown = Shown(documents, tally_sentence(tally, "result"), headline=headline)
    return replace(found, shown=shown)


def _reproduced(folder: RunFolder, run: RunEntry, runner: Runner) -> Answered:
    from classeval_weka.thesis.reproduction import reproduce

    found = reproduce(run.request["table"], recorded=run.request["recorded"], runner=runner)
    return _answered(found, [found])


def answered(folder: RunFolder, run: RunEntry, runner: Runner) -> Answered:
    """Does the work of any kind of run."""
    others = {"predict": _predicted, "check": _checked, "thesis": _reproduced}
    return others.get(run.kind, _studied)(folder, run, runner)
