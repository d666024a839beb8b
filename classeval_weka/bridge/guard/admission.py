"""The one way in for a scheme that the user did not type on their own command line."""

from classeval_weka.bridge.building import build, default_scheme, scheme_of
from classeval_weka.bridge.classes import CLASSIFIER
from classeval_weka.bridge.guard.objects import check_objects
from classeval_weka.bridge.guard.refusal import UnsafeError
from classeval_weka.bridge.guard.words import check_words, optional_file_flags
from classeval_weka.bridge.resolution import expand, resolve
from classeval_weka.bridge.scheme import Scheme, names_class
from classeval_weka.errors import SchemeError, shorten
from classeval_weka.support import limits
from classeval_weka.support.events import note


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


def admit(scheme: str | Scheme, base: str = CLASSIFIER) -> Scheme:
    """The scheme, named in full and safe to train; or UnsafeError, which says what it would touch.

    `base` is the Java type that it must have: that of a classifier, a filter, an attribute
    evaluator or a search. Run what is returned, not what was given: an option that only names a
    file is dropped, with a note. Any other fault of the scheme is the usual SchemeError.
    """
    given = Scheme.parse(scheme) if isinstance(scheme, str) else scheme
    check_words(given, with_optional_files=True)
    expanded = expand(given, base)
    check_words(expanded, with_optional_files=True)
    admitted = _without_optional_files(expanded)
    check_words(admitted)
    # WEKA prints a scheme's options and reads them back, here and inside some meta schemes. Each
    # round takes off one more layer of escapes, so every spelling on the way is checked.
    spelling = resolve(admitted, base).scheme
    check_objects(build(admitted))
    for _ in range(limits.NESTING):
        check_words(_without_optional_files(spelling))
        try:
            built = build(spelling)
        except SchemeError:
            # WEKA cannot read its own spelling, so there is no further round.
            return admitted
        check_objects(built)
        if scheme_of(built) == spelling:
            return admitted
        spelling = scheme_of(built)
    raise UnsafeError("its options change each time that WEKA reads them")
