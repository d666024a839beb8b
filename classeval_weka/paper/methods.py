"""The methods paragraph, made from what ran. It claims nothing that the results do not record."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import TypeAlias

from classeval_weka.analysis.significance.design import TESTS
from classeval_weka.bridge.scheme import names_class
from classeval_weka.display import escaping
from classeval_weka.display.document import joined, plural, quoted
from classeval_weka.measures.thresholds import Rule
from classeval_weka.paper.bibliography import Bibliography
from classeval_weka.paper.runs import Runs
from classeval_weka.paper.tables import in_prose
from classeval_weka.questions.attributes.importance import Importance
from classeval_weka.questions.attributes.selection import AttributeSelection
from classeval_weka.questions.compare.result import Comparison
from classeval_weka.questions.compare.tables import was_made
from classeval_weka.questions.criteria.result import CriterionStudy
from classeval_weka.questions.curve.result import Curves
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.questions.mdmf.result import MdmfStudy
from classeval_weka.questions.sweep.result import Sweep
from classeval_weka.running.results import Trial


@dataclass(frozen=True)
class Cite:
    """A citation of the works with these BibTeX keys."""

    keys: Sequence[str]


@dataclass(frozen=True)
class SeeTable:
    """A reference to one of the paper's tables, by the name of its file."""

    name: str


Piece: TypeAlias = str | Cite | SeeTable
Sentence: TypeAlias = tuple[Piece, ...]

_WEKA, _THESIS = Cite(("hall2009weka",)), Cite(("lavesson2006evaluation",))
_HOLM, _DEMSAR = Cite(("holm1979simple",)), Cite(("demsar2006statistical",))
_SOURCE_OF_TEST = {
    "per-repeat-t": ("nadeau2003inference",),
    "corrected-delong": ("delong1988comparing", "nadeau2003inference"),
    "corrected-t": ("nadeau2003inference",),
    "5x2cv": ("dietterich1998approximate",),
    "mcnemar": ("mcnemar1947note",),
    "delong": ("delong1988comparing",),
    "bayesian": ("corani2015bayesian",),
}
_OUR_VARIANTS = {
    "per-repeat-t": (
        "That variant, classeval-weka's own, counts the test sets of one repeat only, adds a "
        "margin for the choice of folds, and has at most 20 degrees of freedom."
    ),
    "corrected-delong": (
        "That variant, classeval-weka's own, raises the variance by the ratio of tested rows to "
        "training rows, and uses Student's t for the size of the smaller class."
    ),
}


def _design(trial: Trial) -> str:
    """The resampling, with the word that goes before it."""
    text = trial.resampling.replace(" x ", " × ", 1)
    return f"on {text}" if trial.kind in ("train", "test") else f"by {text}"


def _software(runs: Runs) -> Iterator[Sentence]:
    for source in dict.fromkeys(filter(None, (about.source for about in runs.abouts))):
        yield (f"The scores were read from {PurePath(source).name}.",)
    ours = f"classeval-weka {joined(runs.versions('classeval-weka'))}".strip()
    if weka := runs.versions("WEKA"):
        yield f"The experiments ran in WEKA {joined(weka)}", _WEKA, f", through {ours}."
    elif any(entrant.scheme.startswith("weka.") for entrant in runs.entrants):
        yield "The schemes are WEKA's", _WEKA, f", and were analysed with {ours}."
    else:
        yield (f"The analysis was made with {ours}.",)
    if scikit := runs.versions("scikit-learn"):
        yield (f"Learners from scikit-learn were of version {joined(scikit)}.",)


def _data(runs: Runs) -> Iterator[Sentence]:
    described = runs.data
    if described:
        yield f"We used {plural(len(described), 'data set')}", SeeTable("data"), "."
    for data in described:
        if filters := data.filters:
            yield (f"{data.name} was filtered whole, before any split, by {joined(filters)}.",)
        if hidden := data.hidden:
            yield (f"No learner saw {joined(hidden)}, by which {data.name} names its rows.",)
        if inside := data.inside:
            yield (f"On {data.name}, {joined(inside)} ran inside each training set.",)


def _learners(runs: Runs, works: Bibliography) -> Iterator[Sentence]:
    pieces: list[Piece] = []
    for place, entrant in enumerate(runs.entrants):
        if place:
            pieces.append(" and " if place == len(runs.entrants) - 1 else ", ")
        keys = [key for scheme in entrant.schemes for key in works.keys_of.get(scheme, ())]
        article = "the " if entrant.is_grid else ""
        pieces += [article + quoted(entrant.label), Cite(keys)]
    if pieces:
        opening = "The learners were " if len(runs.entrants) > 1 else "The learner was "
        yield opening, *pieces, SeeTable("learners"), "."
    stepped = [
        quoted(entrant.label)
        for entrant in runs.entrants
        if any(names_class(s) and ".FilteredClassifier " in s for s in entrant.schemes)
    ]
    if stepped:
        yield (f"The filters of {joined(stepped)} were fitted to each training set alone.",)
    for entrant in runs.entrants:
        if entrant.is_tuned:
            choice = entrant.scheme.partition(" #")[0]
            yield (f"{quoted(entrant.label)} was tuned within each training set ({choice}).",)


def _thresholds(runs: Runs) -> Iterator[Sentence]:
    for trial in runs.trials:
        first = next(iter(trial.chosen), {})
        if "threshold_rule" in first:
            rule = Rule.parse(first["threshold_rule"])
            how = f"a threshold that was chosen for {rule.aim} within each training set"
            yield (
                f"{quoted(trial.tags.get('grid', trial.label))} predicted {first['positive']} "
                f"where its probability reached {rule if rule.is_fixed else how}.",
            )


def _scope(comparison: Comparison, all_data: Collection[str]) -> str:
    """Its data sets, if the paper has others."""
    return "" if len(comparison.table) == len(all_data) else joined(list(comparison.table))


def _tests(comparison: Comparison, scope: str) -> Iterator[Sentence]:
    alpha = comparison.testing.alpha
    for name in dict.fromkeys(test.name for test in comparison.tests if was_made(test)):
        test = TESTS[name] if "'s" in TESTS[name] else f"the {TESTS[name]}"
        baseline = quoted(comparison.labels[0])
        who = quoted(comparison.labels[1]) if len(comparison.labels) == 2 else "each learner"
        where = scope or ("each data set" if len(comparison.table) > 1 else "the data set")
        opening = f"On {where}, {who} was compared with {baseline} by {test}"
        cited = Cite(_SOURCE_OF_TEST.get(name, ()))
        if name == "bayesian":
            ending = (
                f", with differences in {in_prose(comparison.measure.name)} of up to "
                f"{comparison.rope:g} taken as equivalent; a mark needs a probability of "
                f"{1 - alpha:g}."
            )
            yield opening, cited, ending
        elif len(comparison.labels) == 2:
            yield opening, cited, f", two-tailed at {alpha:g}."
        elif comparison.is_the_experimenters:
            unadjusted = "the marks are not adjusted for multiple tests"
            yield opening, cited, f", two-tailed at {alpha:g}; {unadjusted}."
        else:
            yield opening, cited, f", two-tailed at {alpha:g}, with Holm's adjustment", _HOLM, "."
        if name in _OUR_VARIANTS:
            yield (_OUR_VARIANTS[name],)
    scores = [score for row in comparison.table.values() for score in row]
    bare = [quoted(score.label) for score in scores if not comparison.is_ranked(score)]
    if bare and not comparison.is_the_experimenters:
        yield (
            f"No test or rank by {in_prose(comparison.measure.name)} involves "
            f"{joined(list(dict.fromkeys(bare)))}, for lack of probabilities.",
        )
    if not comparison.tests and len(comparison.labels) > 1:
        yield ("No test on a single data set fits this design, so none was made.",)


def _across(comparison: Comparison) -> Iterator[Sentence]:
    across, alpha = comparison.across, comparison.testing.alpha
    if across is None:
        return
    opening = f"Across the {across.data_sets} data sets"
    if across.data_sets < len(comparison.table):
        opening += f" on which every learner has a value of {in_prose(comparison.measure.name)}"
    baseline = quoted(comparison.labels[0])
    tests: list[Piece]
    if across.test == "wilcoxon":
        tests = [f"with {baseline} by Wilcoxon's signed-rank test"]
        tests += [Cite(("wilcoxon1945individual",)), ", without the ties"]
        tests += [" and with Holm's adjustment", _HOLM] if len(across.pairs) > 1 else []
    else:
        tests = [
            "by Friedman's test",
            Cite(("friedman1937use",)),
            ", corrected for ties, and then ",
        ]
        if across.post_hoc == "nemenyi":
            tests += ["by Nemenyi's test", Cite(("nemenyi1963distribution",))]
        else:
            tests += [f"with {baseline} by Holm's procedure", _HOLM]
    yield f"{opening}, the learners were compared ", *tests, f", at {alpha:g}", _DEMSAR, "."


def _comparisons(comparisons: Sequence[Comparison]) -> Iterator[Sentence]:
    measures: dict[str, list[str]] = {}
    all_data = {name for comparison in comparisons for name in comparison.table}
    for comparison in comparisons:
        designs = joined(list(dict.fromkeys(map(_design, comparison.results))))
        if scope := _scope(comparison, all_data):
            designs = f"on {scope} {designs}"
        is_shared = len(comparison.labels) > 1 and not comparison.results.about.source
        designs += ", with the same splits for every learner" if is_shared else ""
        measures.setdefault(designs, []).append(in_prose(comparison.measure_title))
    for designs, names in measures.items():
        yield (f"We estimated {joined(list(dict.fromkeys(names)))} {designs}.",)
    for comparison in comparisons:
        yield from _tests(comparison, _scope(comparison, all_data))
    for comparison in comparisons:
        yield from _across(comparison)


def _other(result: object) -> Iterator[Sentence]:
    match result:
        case Evaluation():
            trial = result.results.trials[0]
            yield (f"{trial.label} was evaluated on {trial.data} {_design(trial)}.",)
        case Sweep():
            measure = in_prose(result.measure.name)
            grids = joined(list(dict.fromkeys(row.grid for row in result.rows)))
            data = joined(list(dict.fromkeys(row.data for row in result.rows)))
            design = _design(result.results.trials[0])
            if len({trial.seed for trial in result.results}) > 1:
                design += " and up, each with a seed of its own"
            yield (
                f"The configurations of {grids} were scored on {data} for {measure} "
                f"{design}, and summed up by the metrics of performance and sensitivity",
                _THESIS,
                ".",
            )
        case Curves():
            measure = in_prose(result.measure.name)
            trial = result.results.trials[-1]
            design = _design(trial)
            design = design if result.kind == "incremental" else design.rsplit(", ", 1)[0]
            yield (
                f"The {result.kind} curve on {trial.data} shows {measure} over the "
                f"{result.x_name} at {plural(len(result.lines[0].points), 'point')}, {design}.",
            )
        case AttributeSelection():
            selector = result.results.trials[0].label
            where = "on all rows"
            if result.resampled:
                where += f", and in each training set of {result.resampled.resampling}"
            yield (f"The attributes of {result.data} were judged by {selector}, {where}.",)
        case Importance():
            trial = result.trial
            yield (
                f"An attribute's importance to {trial.label} on {trial.data} is the mean worsening "
                f"of {in_prose(result.title)} over {plural(result.shuffles, 'shuffle')} of its "
                f"values in each test set, {_design(trial)}.",
            )
        case CriterionStudy():
            judged = joined([result.titles[name] for name in result.record.criteria])
            yield (
                f"These criteria each chose a learner from the training part alone: {judged}",
                _THESIS,
                f". The choices were tested {_design(result.results.trials[0])}, and their regret "
                "is the accuracy that they lost there to the best learner.",
            )
        case MdmfStudy():
            weights = ", ".join(f"{k} = {v:g}" for k, v in result.all_weights.items())
            yield (
                f"Classifiers trained on all of {result.data} were scored by the multi-dimensional "
                "measure function",
                _THESIS,
                f", by the {result.method} method, with {weights}.",
            )


def methods(results: Sequence[object], runs: Runs, works: Bibliography) -> list[Sentence]:
    """Software, data, learners, designs, tests and failures. What several share is said once."""
    sentences = [*_software(runs), *_data(runs), *_learners(runs, works), *_thresholds(runs)]
    sentences += _comparisons([result for result in results if isinstance(result, Comparison)])
    sentences += [sentence for result in results for sentence in _other(result)]
    if failed := {(t.data, t.scheme) for t in runs.trials if t.status != "ok"}:
        pairs = f"{plural(len(failed), 'pair')} of a data set and a scheme"
        sentences.append((f"Fits failed or did not finish for {pairs}; those have no score.",))
    return list({repr(sentence): sentence for sentence in sentences}.values())


def cited(sentences: Sequence[Sentence]) -> list[str]:
    """The keys of the works that they cite."""
    pieces = [piece for sentence in sentences for piece in sentence]
    return [key for piece in pieces if isinstance(piece, Cite) for key in piece.keys]


def as_latex(sentences: Sequence[Sentence], tables: Collection[str]) -> str:
    """A sentence a line. Only the `tables` that exist are referred to."""

    def text(piece: Piece) -> str:
        if isinstance(piece, Cite):
            return rf"~\cite{{{','.join(dict.fromkeys(piece.keys))}}}" if piece.keys else ""
        if isinstance(piece, SeeTable):
            return rf" (Table~\ref{{tab:{piece.name}}})" if piece.name in tables else ""
        return escaping.latex(piece)

    return "".join("".join(map(text, sentence)) + "\n" for sentence in sentences)


def as_markdown(sentences: Sequence[Sentence]) -> str:
    """A sentence a line, with citations as Pandoc reads them."""

    def text(piece: Piece) -> str:
        if isinstance(piece, Cite) and piece.keys:
            return f" [{'; '.join(f'@{key}' for key in dict.fromkeys(piece.keys))}]"
        return escaping.markdown(piece) if isinstance(piece, str) else ""

    return "".join("".join(map(text, sentence)) + "\n" for sentence in sentences)
