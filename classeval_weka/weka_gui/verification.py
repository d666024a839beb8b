"""What `verify` finds out about one result, and `verify_all` about many."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

from classeval_weka.bridge import jvm, settings
from classeval_weka.display.answer import Answer
from classeval_weka.display.document import Document
from classeval_weka.questions.evaluate.result import Evaluation
from classeval_weka.study.definition import Study
from classeval_weka.support.overwriting import Input
from classeval_weka.support.shell import shell_line
from classeval_weka.weka_gui.differences import Difference
from classeval_weka.weka_gui.document import verification_document, verifications_document
from classeval_weka.weka_gui.evidence import Evidence

if TYPE_CHECKING:
    import pandas as pd

Status: TypeAlias = Literal["match", "different", "unchecked"]
STATUSES: tuple[Status, ...] = ("match", "different", "unchecked")
_JAVA_FLAGS = {
    "packages": "--packages",
    "jars": "--jar",
    "weka_jar": "--weka-jar",
    "java_home": "--java-home",
    "heap": "--heap",
}


def _java_words() -> list[str]:
    """The flags that choose the Java, the WEKA and the packages now in use."""
    words = []
    for name, flag in _JAVA_FLAGS.items():
        text = settings.setting(name) or ""
        for value in filter(None, text.split(os.pathsep) if name == "jars" else [text]):
            words += [flag, value]
    return words


class Printed(Protocol):
    """One result as it was read from a text. `kinds.py` lists the kinds."""

    @property
    def scheme(self) -> str | None:
        """What was run, if the text says."""


@dataclass
class Verification(Answer):
    """Whether one printed result reproduces, and if not, why not.

    `differences` are the figures that disagree, `inferred` what the text left unsaid,
    `explanations` the likely causes, and `warnings` what else deserves a look.
    """

    buffer: Any = field(repr=False)
    """The result as it was read: a `Buffer`, unless it is of another kind than a classifier's."""
    differences: list[Difference] = field(default_factory=list)
    inferred: dict[str, Any] = field(default_factory=dict)
    explanations: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    compared: int = 0
    """How many figures were compared."""
    evaluation: Evaluation | None = field(default=None, repr=False)
    """The rerun of a classifier."""
    needs: list[str] = field(default_factory=list)
    """What would settle an unchecked result: data, test, scheme, class, seed, folds, cost,
    packages, version, processor, more of the text, or "other"."""
    file: str | None = None
    study: Study | None = field(default=None, repr=False)
    """The Study that repeats the rerun, if one can."""
    evidence: Evidence = field(default=Evidence(), repr=False)
    """What the verdict on the differences rests on."""
    inputs: tuple[Input, ...] = field(default=(), repr=False)
    """The files that were read, which no export may replace."""

    def lacks(self, need: str, explanation: str) -> None:
        """Records that the check, or a part of it, cannot be made."""
        if need not in self.needs:
            self.needs.append(need)
        if explanation not in self.explanations:
            self.explanations.append(explanation)

    def conclude(self) -> None:
        """Words the verdict, once the check has gathered its evidence."""
        evidence = self.evidence
        if self.compared and not self.differences:
            self.evidence = Evidence()
            return
        if evidence.contradictions and (evidence.open_guesses or not self.compared):
            # How a guessed rerun differs would say nothing.
            self.differences = [
                Difference(each.figure, each.printed, each.implied)
                for each in evidence.contradictions
            ]
        elif self.compared:
            self.needs += dict.fromkeys(
                guess.need for guess in evidence.open_guesses if guess.need not in self.needs
            )
        self.explanations[:0] = evidence.reasons

    @property
    def status(self) -> Status:
        """The verdict: match, different, or unchecked.

        A result is different only if it contradicts itself, or if no guess of ours can explain
        how it differs. One that agrees only in part is unchecked.
        """
        if self.evidence.contradictions:
            return "different"
        if self.differences:
            is_refuted = self.compared and not self.evidence.open_guesses
            return "different" if is_refuted else "unchecked"
        return "match" if self.compared and not self.needs else "unchecked"

    @property
    def match(self) -> bool:
        """Whether all of the result was checked, and agrees."""
        return self.status == "match"

    @property
    def scheme(self) -> str | None:
        """The scheme, as the text names it, or else as it was given or recognised."""
        printed: Printed = self.buffer
        return printed.scheme or self.inferred.get("scheme")

    @property
    def reason(self) -> str:
        """A sentence or two on why it is no match; empty for a match."""
        if self.match:
            return ""
        if self.evidence.contradictions:
            return self.evidence.contradictions[0].sentence
        if self.status == "different":
            first, more = self.differences[0], len(self.differences) - 1
            rest = f", and {more} more differ" if more else ""
            return f"{first.figure} is {first.buffer or 'absent'}, here {first.rerun}{rest}."
        return " ".join(self.explanations)

    @property
    def command(self) -> str | None:
        """The command that repeats the rerun, on the same WEKA with the same packages."""
        words = self.study.to_command() if self.study else []
        if not words or words[1] == "run":
            return None
        return shell_line([*words, *_java_words()])

    def to_dict(self) -> dict[str, Any]:
        """One entry of `buffers` in the command's JSON."""
        return {
            "match": self.match,
            "status": self.status,
            "file": self.file,
            "scheme": self.scheme,
            "differences": [asdict(difference) for difference in self.differences],
            "needs": self.needs,
            "inferred": self.inferred,
            "explanations": self.explanations,
            "warnings": self.warnings,
            "compared": self.compared,
            "weka_version": jvm.weka_version(),
            "command": self.command,
        }

    def to_frame(self) -> pd.DataFrame:
        """A row for each figure that differs."""
        import pandas as pd

        columns = [each.name for each in fields(Difference)]
        return pd.DataFrame(map(asdict, self.differences), columns=columns)

    def document(self) -> Document:
        """The verdict, what differs, what was inferred, and how to repeat it."""
        return verification_document(self)


def _tally(statuses: Iterable[Status]) -> dict[str, int]:
    counted = Counter(statuses)
    return {status: counted[status] for status in STATUSES}


@dataclass
class VerifiedFile:
    """The results of one text. `same_as` names the first other file that has the same text."""

    name: str
    results: list[Verification]
    same_as: str | None = None

    @property
    def worst(self) -> Verification:
        """The first result that differs; or else the first that is unchecked; or else the first."""
        return min(self.results, key=lambda r: ("different", "unchecked", "match").index(r.status))

    @property
    def status(self) -> Status:
        """The status of the `worst` result."""
        return self.worst.status

    @property
    def tally(self) -> dict[str, int]:
        """How many of the file's results have each status."""
        return _tally(result.status for result in self.results)

    def to_dict(self) -> dict[str, Any]:
        """One entry of `files` in the command's JSON."""
        return {
            "file": self.name,
            "status": self.status,
            "tally": self.tally,
            "same_as": self.same_as,
        }


@dataclass
class Verifications(Answer):
    """What `verify_all` returns: each text, in the order given, with each of its results."""

    files: list[VerifiedFile]
    computed: int = 0
    """How many evaluations were run. One that several results share counts once."""
    inputs: tuple[Input, ...] = field(default=(), repr=False)
    """The files that were read, which no export may replace."""

    @property
    def results(self) -> list[Verification]:
        """The results of all files."""
        return [result for file in self.files for result in file.results]

    @property
    def match(self) -> bool:
        """Whether every result matches."""
        return all(result.match for result in self.results)

    @property
    def tally(self) -> dict[str, int]:
        """How many files have each status."""
        return _tally(file.status for file in self.files)

    def to_dict(self) -> dict[str, Any]:
        """The top level speaks of the first result that is no match, or else of the first."""
        entries = [result.to_dict() for result in self.results]
        leading = next((entry for entry in entries if not entry["match"]), entries[0])
        differences = [
            difference | {"buffer_number": number}
            for number, entry in enumerate(entries, 1)
            for difference in entry["differences"]
        ]
        return leading | {
            "differences": differences,
            "buffers": entries,
            "files": [file.to_dict() for file in self.files],
            "tally": self.tally,
            "computed": self.computed,
        }

    def to_frame(self) -> pd.DataFrame:
        """A row for each result."""
        import pandas as pd

        return pd.DataFrame(
            {
                "file": file.name,
                "result": number,
                "status": result.status,
                "scheme": result.scheme or "",
                "data": result.inferred.get("data", ""),
                "compared": result.compared,
                "differences": len(result.differences),
                "reason": result.reason,
                "same_as": file.same_as or "",
            }
            for file in self.files
            for number, result in enumerate(file.results, 1)
        )

    def document(self) -> Document:
        """A line for each file."""
        return verifications_document(self)
