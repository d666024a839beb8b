"""The works that a paper cites: those in `works.bib`, and those that WEKA's schemes name."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from classeval_weka.bridge.guard.admission import admit
from classeval_weka.bridge.references import Reference, references_of
from classeval_weka.bridge.scheme import Scheme, names_class
from classeval_weka.errors import SchemeError, SetupError, listing
from classeval_weka.support.events import note

_AROUND_THE_SCHEME = re.compile(r" \[(threshold|\w+ calibration)\b.*\]$")
"""What a learner's name adds to WEKA's own options."""


def _own_entries() -> dict[str, str]:
    entries = (Path(__file__).parent / "works.bib").read_text("utf-8").strip().split("\n\n")
    return {entry.partition("{")[2].partition(",")[0]: entry for entry in entries}


def _safe_to_build(text: str) -> Scheme | None:
    """A scheme that the guard admits, or None.

    Results may be a stranger's, and WEKA must build a scheme before it names its sources.
    """
    scheme = Scheme.parse(_AROUND_THE_SCHEME.sub("", text))
    for candidate in (scheme, Scheme(scheme.name)):
        try:
            admitted = admit(candidate)
            references_of([admitted])
        except SchemeError:
            continue
        return admitted
    return None


@dataclass(frozen=True)
class Bibliography:
    """BibTeX entries by key, and the keys that each scheme cites."""

    entries: dict[str, str]
    keys_of: dict[str, list[str]]

    def text(self, keys: Iterable[str]) -> str:
        """The BibTeX file of those works."""
        return "\n".join(self.entries[key].strip() + "\n" for key in dict.fromkeys(keys))


def _is_citable(work: Reference) -> bool:
    """WEKA cites Wikipedia for such things as Euclidean distance."""
    return not work.text.startswith("Wikipedia")


def _cited_by(texts: Sequence[str]) -> tuple[list[Reference], dict[str, list[str]]]:
    schemes = {text: scheme for text in texts if (scheme := _safe_to_build(text))}
    if lacking := [text.split()[0] for text in texts if text not in schemes]:
        names = listing(dict.fromkeys(lacking))
        note(f"WEKA cannot build {names} here, so the paper lacks those references.")
    references = references_of(schemes.values())
    # Keys are unique only among the works that were asked for together.
    key_of = {reference.text: reference.key for reference in references}
    return references, {
        text: [key_of[work.text] for work in references_of([scheme]) if _is_citable(work)]
        for text, scheme in schemes.items()
    }


def bibliography(schemes: Iterable[str]) -> Bibliography:
    """Java starts only if one of the schemes is the name of a Java class."""
    entries, texts = _own_entries(), [text for text in dict.fromkeys(schemes) if names_class(text)]
    if not texts:
        return Bibliography(entries, {})
    try:
        references, keys_of = _cited_by(texts)
    except (SetupError, SchemeError) as error:
        note(f"The schemes' own references are missing, as WEKA could not be asked. {error}")
        return Bibliography(entries, {})
    return Bibliography(entries | {found.key: found.bibtex for found in references}, keys_of)
