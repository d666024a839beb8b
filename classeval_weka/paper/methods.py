"""The methods paragraph, made from what ran. It claims nothing that the results do not record."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import PurePath

from classeval_weka.bridge.scheme import names_class
from classeval_weka.display import escaping
from classeval_weka.display.document import joined, plural, quoted
from classeval_weka.display.paper_parts import (
    Cite,
    Piece,
    SeeTable,
    Sentence,
)
from classeval_weka.measures.thresholds import Rule
from classeval_weka.paper.bibliography import Bibliography
from classeval_weka.paper.runs import Runs

_WEKA = Cite(("hall2009weka",))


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
    # One learner can have two schemes, as when only some data sets have text.
    cites: dict[str, list[str]] = {}
    for entrant in runs.entrants:
        name = ("the " if entrant.is_grid else "") + quoted(entrant.label)
        keys = (key for scheme in entrant.schemes for key in works.keys_of.get(scheme, ()))
        cites.setdefault(name, []).extend(keys)
    for place, (name, own) in enumerate(cites.items()):
        if place:
            pieces.append(" and " if place == len(cites) - 1 else ", ")
        pieces += [name, Cite(own)]
    if pieces:
        opening = "The learners were " if len(cites) > 1 else "The learner was "
        yield opening, *pieces, SeeTable("learners"), "."
    stepped = [
        quoted(entrant.label)
        for entrant in runs.entrants
        if any(names_class(s) and ".FilteredClassifier " in s for s in entrant.schemes)
    ]
    if stepped := list(dict.fromkeys(stepped)):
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


def methods(own: Iterable[Sentence], runs: Runs, works: Bibliography) -> list[Sentence]:
    """Software, data, learners, the results' `own` sentences, and failures. Each is said once."""
    sentences = [*_software(runs), *_data(runs), *_learners(runs, works), *_thresholds(runs)]
    sentences += own
    if failed := {(t.data, t.scheme) for t in runs.trials if t.status != "ok"}:
        pairs = f"{plural(len(failed), 'pair')} of a data set and a scheme"
        sentences.append((f"Fits failed or did not finish for {pairs}; those have no score.",))
    return list({repr(sentence): sentence for sentence in sentences}.values())


def cited(sentences: Sequence[Sentence]) -> list[str]:
    """The keys of the works that the sentences cite."""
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
