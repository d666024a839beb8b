"""`verify` and `verify_all`: do printed results reproduce, and if not, why not?"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias, Unpack

from classeval_weka.bridge.classes import FILTER
from classeval_weka.bridge.guard.refusal import UnsafeError
from classeval_weka.bridge.resolution import resolve
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.readers.options import ReadKeywords, read_options
from classeval_weka.data.readers.text import read_text
from classeval_weka.errors import DataError, FitError, HeapError, SchemeError, UsageError, require
from classeval_weka.measures.cost_matrix import read_cost_matrix
from classeval_weka.resampling.cross_validation import CrossValidation
from classeval_weka.running.runner import Runner
from classeval_weka.study.definition import runner_for
from classeval_weka.study.keywords import CostMatrix, SomeData
from classeval_weka.support import events
from classeval_weka.support.lists import as_list, as_tuple
from classeval_weka.support.spelling import Spelling, check_parameter, current_spelling, spelled_by
from classeval_weka.weka_gui import kinds
from classeval_weka.weka_gui.bench import Bench, Overrides
from classeval_weka.weka_gui.buffer import Buffer
from classeval_weka.weka_gui.data_files import data_files, files_in, is_data_file
from classeval_weka.weka_gui.other_results import OtherResult
from classeval_weka.weka_gui.parsing import NO_RESULT
from classeval_weka.weka_gui.verification import Printed, Verification, Verifications, VerifiedFile

Pasted: TypeAlias = "Buffer | str | os.PathLike[str]"
"""A parsed Buffer, a file, a folder, or the text itself, which has more than one line."""
_PASTE = "(pasted)"
_NEEDS = ("data", "test", "scheme", "packages", "cost")
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".zip", ".png", ".jpg", ".jpeg")


class _Keywords(Spelling):
    """Elsewhere in Python a test set is a Resampling; here it is the keyword `test`."""

    def parameter(self, name: str, value: object) -> str:
        return "`test`" if name == "test" else super().parameter(name, value)


@dataclass(frozen=True)
class _Text:
    name: str
    results: Sequence[Printed]
    words: str = ""
    """The text without its layout, by which copies are known."""
    error: DataError | None = None


def _unusable(name: str, error: DataError) -> _Text:
    return _Text(name, [OtherResult(None, str(error), "text")], error=error)


def _of_text(name: str, text: str) -> _Text:
    if results := kinds.read_results(text):
        return _Text(name, results, " ".join(text.split()))
    return _unusable(name, DataError(NO_RESULT))


def _of_file(path: str) -> _Text:
    try:
        if os.path.isfile(path) and path.lower().endswith(_DOCUMENTS):
            raise DataError(f"{path} is no plain text. Copy WEKA's output into a text file.")
        return _of_text(path, read_text(path))
    except DataError as error:
        if not os.path.exists(path):
            raise
        return _unusable(path, error)


def _texts(given: Pasted | Sequence[Pasted] | Mapping[str, str]) -> Iterator[_Text]:
    if isinstance(given, Mapping):
        yield from (_of_text(str(name), text) for name, text in given.items())
        return
    for entry in as_list(given):
        is_known = isinstance(entry, Buffer | str | os.PathLike)
        check_parameter("buffers", is_known, "must be WEKA's output, or files that hold it.")
        if isinstance(entry, Buffer):
            yield _Text(_PASTE, [entry])
        elif isinstance(entry, str) and "\n" in entry:
            yield _of_text(_PASTE, entry)
        elif os.path.isdir(entry):
            paths = [p for p in files_in(entry) if not is_data_file(p) and p.suffix != ".model"]
            require(bool(paths), f"The folder {Path(entry)} holds no file to verify.", "buffers")
            yield from map(_of_file, map(str, paths))
        else:
            yield _of_file(os.fspath(entry))


def _only(texts: list[_Text], number: int) -> list[_Text]:
    each = [replace(text, results=[result]) for text in texts for result in text.results]
    check_parameter("only", 1 <= number <= len(each), f"must be from 1 to {len(each)}.")
    return [each[number - 1]]


def _check_overrides(given: Overrides) -> None:
    """A mistake in the user's own words is bad input, not something that each result lacks."""
    check_parameter("seeds", len(given.seeds) > 0, "must hold at least one seed.")
    if given.scheme:
        resolve(Scheme.parse(given.scheme))
    for text in given.filters:
        resolve(Scheme.parse(text), FILTER)
    if given.cost is not None:
        read_cost_matrix(given.cost)
    if given.folds is not None:
        CrossValidation(given.folds)


def _checked(result: Printed, bench: Bench, *, is_alone: bool) -> Verification:
    found = Verification(result)
    with events.keeping_notes(aloud=False) as notes:
        try:
            kinds.check(found, bench)
        except (SchemeError, DataError, FitError, UsageError, HeapError) as error:
            if is_alone and (
                isinstance(error, UnsafeError) or error.parameter == "class_attribute"
            ):
                raise
            found.lacks(error.parameter if error.parameter in _NEEDS else "other", str(error))
    found.warnings = list(dict.fromkeys([*found.warnings, *notes]))
    return found


def _copy(found: Verification, file: str) -> Verification:
    """Files with the same result share the rerun, and nothing that can be changed."""
    own = ("differences", "inferred", "explanations", "warnings", "needs")
    return replace(found, file=file, **{name: deepcopy(getattr(found, name)) for name in own})


def _verified(texts: list[_Text], bench: Bench) -> list[VerifiedFile]:
    count = sum(len(text.results) for text in texts)
    checked: dict[str, Verification] = {}
    files, first_with = [], dict[str, VerifiedFile]()
    tracked = events.track("Verifying", count) if count > 1 else nullcontext(lambda steps: None)
    with tracked as advance:
        for text in texts:
            file = VerifiedFile(text.name, [])
            for result in text.results:
                if (key := repr(result)) not in checked:
                    checked[key] = _checked(result, bench, is_alone=count == 1)
                file.results.append(_copy(checked[key], text.name))
                advance(1)
            if text.words and (twin := first_with.setdefault(text.words, file)) is not file:
                file.same_as, twin.same_as = twin.name, twin.same_as or file.name
            files.append(file)
    return files


def verify_all(
    buffers: Pasted | Sequence[Pasted] | Mapping[str, str],
    data: SomeData,
    *,
    test: SomeData | None = None,
    scheme: str | None = None,
    filters: Sequence[str] | None = None,
    class_attribute: str | int | None = None,
    cost: CostMatrix | None = None,
    folds: int | None = None,
    seeds: Sequence[int] = range(1, 101),
    only: int | None = None,
    jobs: int | None = None,
    runner: Runner | None = None,
    **reading: Unpack[ReadKeywords],
) -> Verifications:
    """Rerun every result in some texts on plain WEKA, and say of each whether it reproduces.

    A result that cannot be run is `unchecked`, says what it needs, and does not stop the others.
    The texts are taken to be someone else's, so what they name may touch no file. If the only
    result is refused for that reason, the refusal is raised.

    Parameters
    ----------
    buffers
        What the Explorer, WEKA's command line or the Experimenter's Analyse tab printed: the text
        itself, a file or a folder; a list of these; or a dict of texts by name.
    data
        The data that WEKA was given: anything that `evaluate` takes, a folder, or a list. Each
        result finds its own, whether that was saved before the filters or after them.
    test
        The supplied test sets, in the same forms. By default they are sought among `data`.
    scheme, filters, class_attribute, cost, folds
        In place of what the text says or lets infer. They hold for every result.
    seeds
        The seeds to try, since WEKA does not print the one that it used.
    only
        Verify just this one of the results, counted from 1.
    jobs, runner
        How many fits run at once; or a `Runner` of yours, to follow the progress or to cancel.
    **reading
        The keywords of `load`, such as `drop`.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> honest = cw.explorer_text(cw.evaluate("iris", "J48"))
    >>> texts = {"first": honest, "second": honest.replace("0.1586", "0.1234")}
    >>> found = cw.verify_all(texts, ["labor", "iris"], seeds=[1])
    >>> found.tally
    {'match': 1, 'different': 1, 'unchecked': 0}
    >>> found.results[1].reason
    'Root mean squared error is 0.1234, here 0.1586.'
    """
    read_options(reading)
    texts = list(_texts(buffers))
    check_parameter("buffers", bool(texts), "must name at least one text.")
    if len(texts) == 1 and texts[0].error:
        raise texts[0].error
    texts = texts if only is None else _only(texts, only)
    given = Overrides(
        scheme=scheme,
        filters=as_tuple(filters),
        class_attribute=class_attribute,
        cost=cost,
        folds=folds,
        seeds=seeds,
    )
    spelling = _Keywords() if type(current_spelling()) is Spelling else current_spelling()
    with runner_for(runner, {"jobs": jobs}) as used, used.working(), spelled_by(spelling):
        _check_overrides(given)
        files = data_files(data, reading)
        check_parameter("data", bool(files), "must name at least one data set.")
        bench = Bench(files, [] if test is None else data_files(test, reading), given, used)
        return Verifications(_verified(texts, bench), bench.computed)


def verify(
    buffer: Pasted,
    data: SomeData,
    *,
    test: SomeData | None = None,
    scheme: str | None = None,
    filters: Sequence[str] | None = None,
    class_attribute: str | int | None = None,
    cost: CostMatrix | None = None,
    folds: int | None = None,
    seeds: Sequence[int] = range(1, 101),
    jobs: int | None = None,
    runner: Runner | None = None,
    **reading: Unpack[ReadKeywords],
) -> Verification:
    """Rerun one printed result on plain WEKA, and say whether it reproduces and why not.

    Parameters
    ----------
    buffer
        WEKA's output, a file that holds it, or one of `parse_buffers`. For a text with several
        results, use `verify_all`, which also describes the other parameters.

    Examples
    --------
    >>> import classeval_weka as cw
    >>> text = cw.explorer_text(cw.evaluate("iris", "J48", cw.CrossValidation(seed=3)))
    >>> found = cw.verify(text, "iris")
    >>> found.status, found.command
    ('match', 'classeval evaluate iris -c J48 --cv 10 --seed 3 --class class')
    """
    count = sum(len(text.results) for text in _texts(buffer))
    require(count == 1, f"This holds {count} results; verify_all() checks them all.", "buffer")
    return verify_all(
        buffer,
        data,
        test=test,
        scheme=scheme,
        filters=filters,
        class_attribute=class_attribute,
        cost=cost,
        folds=folds,
        seeds=seeds,
        jobs=jobs,
        runner=runner,
        **reading,
    ).results[0]
