"""`verify` and `verify_all`: do printed results reproduce, and if not, why not?"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, nullcontext
from copy import deepcopy
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeAlias, Unpack

from classeval_weka.bridge.classes import FILTER
from classeval_weka.bridge.guard.refusal import UnsafeError
from classeval_weka.bridge.resolution import resolve
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.data.readers.options import ReadKeywords, read_options
from classeval_weka.data.readers.text import read_text
from classeval_weka.errors import (
    DataError,
    FitError,
    HeapError,
    SchemeError,
    UsageError,
    listing,
    require,
)
from classeval_weka.measures.cost_matrix import read_cost_matrix
from classeval_weka.resampling.cross_validation import CrossValidation
from classeval_weka.running.runner import Runner
from classeval_weka.study.definition import runner_for
from classeval_weka.study.keywords import CostMatrix, SomeData
from classeval_weka.support import events
from classeval_weka.support.lists import as_list, as_tuple
from classeval_weka.support.spelling import (
    Spelling,
    check_parameter,
    current_spelling,
    spell,
    spelled_by,
)
from classeval_weka.weka_gui import kinds
from classeval_weka.weka_gui.bench import Bench, Overrides
from classeval_weka.weka_gui.buffer import Buffer
from classeval_weka.weka_gui.buffer_parser import NO_RESULT
from classeval_weka.weka_gui.data_files import DataFile, data_files
from classeval_weka.weka_gui.inputs import texts_in, verification_inputs
from classeval_weka.weka_gui.model_text import MODEL_TEXT
from classeval_weka.weka_gui.other_results import OtherResult
from classeval_weka.weka_gui.processors import OtherProcessor, are_alike, is_in_doubt, likelier
from classeval_weka.weka_gui.tester_check import absent_data
from classeval_weka.weka_gui.tester_parsing import TesterTable
from classeval_weka.weka_gui.verification import Printed, Verification, Verifications, VerifiedFile

Pasted: TypeAlias = "Buffer | str | os.PathLike[str]"
"""A parsed Buffer, a file, a folder, or the text itself, which has more than one line."""
_Files: TypeAlias = tuple[list[DataFile], list[DataFile]]
"""The data and the test sets."""
_Manner: TypeAlias = tuple[Spelling, int | None]
"""How parameters are named, and how many fits run at once."""
_PASTE = "(pasted)"
_NEEDS = ("data", "test", "scheme", "packages", "cost")
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".zip", ".png", ".jpg", ".jpeg")


class _Keywords(Spelling):
    """The spelling of `verify`'s keywords.

    Elsewhere in Python a test set is a Resampling; here it is the keyword `test`.
    """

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
            paths = texts_in(entry)
            require(bool(paths), f"The folder {Path(entry)} holds no file to verify.", "buffers")
            yield from map(_of_file, map(str, paths))
        else:
            yield _of_file(os.fspath(entry))


def _only(texts: list[_Text], number: int) -> list[_Text]:
    each = [replace(text, results=[result]) for text in texts for result in text.results]
    check_parameter("only", 1 <= number <= len(each), f"must be from 1 to {len(each)}.")
    return [each[number - 1]]


def _check_overrides(given: Overrides) -> None:
    """Raises if the user's own settings are wrong: that is bad input, not what a result lacks."""
    check_parameter("seeds", len(given.seeds) > 0, "must hold at least one seed.")
    for text in filter(None, (given.scheme, given.default_scheme)):
        resolve(Scheme.parse(text))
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


def _checked_apart(result: Printed, files: _Files, given: Overrides, how: _Manner) -> Verification:
    """The check that a child process makes, with a Runner of its own."""
    spelling, jobs = how
    with (
        Runner(jobs=jobs, plain_weka=True, on_event=lambda event: None) as runner,
        spelled_by(spelling),
    ):
        return _checked(result, Bench(*files, given, runner), is_alone=False)


def _judged(
    result: Printed, bench: Bench, other: OtherProcessor, *, is_alone: bool
) -> Verification:
    """Checks with this processor's arithmetic and, before a difference counts, with the other."""

    def here(seeds: Sequence[int]) -> Verification:
        given = replace(bench.given, seeds=seeds)
        return _checked(result, replace(bench, given=given), is_alone=is_alone)

    def there(seeds: Sequence[int]) -> Verification | None:
        files, how = (bench.data, bench.tests), (current_spelling(), bench.runner.options.jobs)
        given = replace(bench.given, seeds=seeds)
        return other.run(partial(_checked_apart, result, files, given, how))

    seeds = bench.given.seeds
    if isinstance(result, Buffer) and result.model and len(seeds) > 1:
        # No seed gives another model, so a long search should not come before the other arithmetic.
        glance = here(seeds[:1])
        if glance.match:
            return glance
        if is_in_doubt(glance) and any(d.figure.startswith(MODEL_TEXT) for d in glance.differences):
            elsewhere = there(seeds[:1])
            if elsewhere and elsewhere.match:
                return likelier(glance, elsewhere)
    found = here(seeds)
    if not is_in_doubt(found):
        return found
    seed = found.inferred.get("seed")
    elsewhere = there(seeds[:1] if seed is None else [seed])
    is_settled = elsewhere is None or elsewhere.match or are_alike(found, elsewhere)
    if seed is not None and len(seeds) > 1 and not is_settled:
        elsewhere = there(seeds)
    return likelier(found, elsewhere)


def _ask_for_absent_data(texts: list[_Text], bench: Bench) -> None:
    """Says at once what a table lacks, as checking its other rows may take long."""
    tables = (r for text in texts for r in text.results if isinstance(r, TesterTable))
    for table in tables:
        absent = absent_data(table, bench.data)
        if 0 < len(absent) < len(table.rows):
            events.note(
                f"The table also needs the data of {listing(absent)}; name it with "
                f"{spell('data')}. Its other rows are checked now."
            )


def _copy(found: Verification, file: str) -> Verification:
    """Files with the same result share the rerun, and nothing that can be changed."""
    own = ("differences", "inferred", "explanations", "warnings", "needs")
    return replace(found, file=file, **{name: deepcopy(getattr(found, name)) for name in own})


def _verified(texts: list[_Text], bench: Bench) -> list[VerifiedFile]:
    count = sum(len(text.results) for text in texts)
    checked: dict[str, Verification] = {}
    files, first_with = [], dict[str, VerifiedFile]()
    tracked = events.track("Verifying", count) if count > 1 else nullcontext(lambda steps: None)
    _ask_for_absent_data(texts, bench)
    with tracked as advance, closing(OtherProcessor()) as other:
        for text in texts:
            file = VerifiedFile(text.name, [])
            for result in text.results:
                if (key := repr(result)) not in checked:
                    checked[key] = _judged(result, bench, other, is_alone=count == 1)
                    checked[key].conclude()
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
    default_scheme: str | None = None,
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

    A result is `different` only if it contradicts itself, or differs under settings that its text
    states. One that cannot be run, or that a guess of ours could make differ, is `unchecked`, says
    what it needs, and does not stop the others.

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
    scheme, filters, class_attribute, cost
        In place of what the text says or lets infer. They hold for every result.
    default_scheme, folds
        For the results whose text does not give its own.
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
        default_scheme=default_scheme,
        filters=as_tuple(filters),
        class_attribute=class_attribute,
        cost=cost,
        folds=folds,
        seeds=seeds,
    )
    spelling = _Keywords() if type(current_spelling()) is Spelling else current_spelling()
    with (
        runner_for(runner, {"jobs": jobs}) as outer,
        outer.working(),
        # A store may hold fits that shortcuts made.
        Runner(**asdict(replace(outer.options, plain_weka=True, store=None))) as used,
        spelled_by(spelling),
    ):
        _check_overrides(given)
        files = data_files(data, reading)
        check_parameter("data", bool(files), "must name at least one data set.")
        bench = Bench(files, [] if test is None else data_files(test, reading), given, used)
        verified = _verified(texts, bench)
    found = Verifications(verified, bench.computed, verification_inputs(buffers, data, test, given))
    for result in found.results:
        result.inputs = found.inputs
    return found


def verify(
    buffer: Pasted,
    data: SomeData,
    *,
    test: SomeData | None = None,
    scheme: str | None = None,
    default_scheme: str | None = None,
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
        default_scheme=default_scheme,
        filters=filters,
        class_attribute=class_attribute,
        cost=cost,
        folds=folds,
        seeds=seeds,
        jobs=jobs,
        runner=runner,
        **reading,
    ).results[0]
