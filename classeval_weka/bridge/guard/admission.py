"""The way in for schemes that are not the user's own: `admit` for one, `guarded` for a block."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from classeval_weka.bridge.classes import CLASSIFIER
from classeval_weka.bridge.construction import build, default_scheme, guard_in_force, scheme_of
from classeval_weka.bridge.guard.objects import check_objects
from classeval_weka.bridge.guard.refusal import UnsafeError
from classeval_weka.bridge.guard.words import check_words, optional_file_flags
from classeval_weka.bridge.resolution import expand
from classeval_weka.bridge.scheme import Scheme, names_class
from classeval_weka.errors import SchemeError, shorten
from classeval_weka.support import limits
from classeval_weka.support.events import note, setting


def _without_optional_files(scheme: Scheme) -> Scheme:
    pairs, passed_on = [], scheme.passed_on
    for flag, value in scheme.pairs():
        if flag in optional_file_flags(scheme.name):
            if value != default_scheme(scheme.name).get(flag):
                note(
                    f"{scheme.simple_name} runs without -{flag} {shorten(value or '')}, which only "
                    "names a file."
                )
            continue
        if value and names_class(value) and not scheme.is_text(flag):
            part = scheme.part(flag, value)
            kept = _without_optional_files(part)
            if kept != part and flag == "W" and " " not in value:
                passed_on = kept.options
            elif kept != part:
                value = str(kept)
        pairs.append((flag, value))
    is_same = pairs == scheme.pairs() and passed_on == scheme.passed_on
    return scheme if is_same else scheme.rebuilt(pairs, passed_on)


@lru_cache(4096)
def _check_every_spelling(scheme: Scheme, is_draft: bool) -> None:
    """Checks a scheme in each form that WEKA may give it.

    WEKA prints a scheme's options and reads them back, here and inside some meta schemes.

    Each round can take off one more layer of escapes, so every spelling on the way is checked.
    """
    for _ in range(limits.NESTING):
        check_words(scheme, with_optional_files=True, is_draft=is_draft)
        try:
            built = build(scheme)
        except SchemeError:
            # What cannot be built cannot train, and the caller will hear why.
            return
        check_objects(built, is_draft=is_draft)
        if scheme_of(built) == scheme:
            return
        scheme = scheme_of(built)
    raise UnsafeError("its options change each time that WEKA reads them")


def admit(scheme: str | Scheme, base: str = CLASSIFIER) -> Scheme:
    """The scheme, named in full and safe to train; or UnsafeError, which says what it would touch.

    `base` is the Java type that it must have: that of a classifier, a filter, an attribute
    evaluator or a search. Run what is returned, not what was given: an option that only names a
    file is dropped, with a note. A mistaken option is left for `resolve` to explain.
    """
    return _admitted(Scheme.parse(scheme) if isinstance(scheme, str) else scheme, base, False)


def _admitted(given: Scheme, base: str, is_draft: bool) -> Scheme:
    with setting(guard_in_force, None):
        check_words(given, with_optional_files=True, is_draft=is_draft)
        admitted = _without_optional_files(expand(given, base))
        check_words(admitted, is_draft=is_draft)
        _check_every_spelling(admitted, is_draft)
    return admitted


@dataclass(frozen=True)
class _Guard:
    source: str
    way_out: str
    is_draft: bool = False

    def for_drafts(self) -> Self:
        return replace(self, is_draft=True)

    @contextmanager
    def _at_work(self) -> Iterator[None]:
        try:
            with setting(guard_in_force, None):
                yield
        except UnsafeError as error:
            raise UnsafeError(error.reason, self.source, self.way_out) from None

    def admit(self, scheme: Scheme, base: str) -> Scheme:
        with self._at_work():
            return _admitted(scheme, base, self.is_draft)

    def check(self, scheme: Scheme) -> None:
        with self._at_work():
            _check_every_spelling(scheme, self.is_draft)

    def check_properties(self, values: Mapping[str, object]) -> None:
        with self._at_work():
            check_words(Scheme("", tuple(f"{name}={value}" for name, value in values.items())))


def guarded(source: str = "The scheme", way_out: str = "") -> AbstractContextManager[None]:
    """A block in which every scheme is admitted, wherever it comes up: steps, grids, properties.

    A refusal begins "`source` was not run", and ends with the sentence `way_out`.
    """
    return setting(guard_in_force, _Guard(source, way_out))
