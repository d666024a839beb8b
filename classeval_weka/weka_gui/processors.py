"""Repeats a check with another processor's arithmetic, which takes a second Java.

Processors differ in the last bit of exp and log. Training can magnify that to many rows.
"""

import os
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any

from classeval_weka.bridge.arithmetic import PORTABLE, PORTABLE_OPTIONS, arithmetic
from classeval_weka.bridge.scheme import Scheme
from classeval_weka.errors import SetupError
from classeval_weka.running.isolation import Child, Died
from classeval_weka.support.events import check_cancelled
from classeval_weka.weka_gui.evidence import Guess
from classeval_weka.weka_gui.model_text import MODEL_TEXT
from classeval_weka.weka_gui.verification import Verification

_STEADY = re.compile(r"weka\.classifiers\.(rules\.(ZeroR|OneR)|trees\.J48|lazy\.IBk)")
_NATIVE_OPTIONS = (
    "-XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:+UseLibmIntrinsic"
)
_SECONDS_TO_NOTICE_CANCELLING = 0.1


def is_steady(scheme: Scheme) -> bool:
    """Whether a scheme predicts from counts, and compares any logarithms with a tolerance."""
    return bool(_STEADY.fullmatch(scheme.name))


def _options() -> str:
    """Java's options for the arithmetic that this process does not have."""
    return _NATIVE_OPTIONS if arithmetic() == PORTABLE else PORTABLE_OPTIONS


def _start_java(options: str) -> str:
    """Starts Java with the options in the child process, and names its arithmetic."""
    os.environ["JAVA_TOOL_OPTIONS"] = f"{os.environ.get('JAVA_TOOL_OPTIONS', '')} {options}"
    # Java announces those options, and whatever WEKA prints was printed by the first run.
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    return arithmetic()


class OtherProcessor:
    """A child process with the other arithmetic, started when first needed."""

    def __init__(self) -> None:
        self._child = Child()
        self._waiter = ThreadPoolExecutor(1)
        self._is_other: bool | None = None

    def _call(self, function: Callable[..., Any], *arguments: object) -> Any:
        answer = self._waiter.submit(self._child.call, function, *arguments)
        while not wait([answer], _SECONDS_TO_NOTICE_CANCELLING).done:
            check_cancelled()
        return answer.result()

    def run(self, check: Callable[[], Verification]) -> Verification | None:
        """What the check finds there. None where Java has but one arithmetic, as on ARM."""
        try:
            if self._is_other is None:
                self._is_other = self._call(_start_java, _options()) != arithmetic()
            return self._call(check) if self._is_other else None
        except (Died, SetupError):
            self._is_other = False
            return None

    def close(self) -> None:
        """Ends the child, even in the middle of a check."""
        self._child.close()
        self._waiter.shutdown()


def is_in_doubt(found: Verification) -> bool:
    """Whether the other arithmetic could change the verdict."""
    evidence = found.evidence
    is_open = evidence.may_depend_on_processor and not evidence.contradictions
    return is_open and bool(found.differences)


def are_alike(here: Verification, there: Verification) -> bool:
    """Whether the two differ from the text in the same way, a model's last digits aside."""

    def outline(found: Verification) -> list[tuple[str, str | None]]:
        return [
            (d.figure, None if d.figure.startswith(MODEL_TEXT) else d.rerun)
            for d in found.differences
        ]

    return outline(here) == outline(there)


def _in_doubt(found: Verification, doubt: str) -> Verification:
    settle = "Only a rerun on the machine that made the text would settle it."
    guess = Guess("processor", f"{doubt} {settle}", is_slight=True)
    found.evidence = replace(found.evidence, guesses=(*found.evidence.guesses, guess))
    return found


def as_of_another_processor(there: Verification) -> Verification:
    """A check from the other arithmetic, with a note that says so."""
    there.inferred["arithmetic"] = "other"
    there.warnings.append(
        "The text is of another kind of processor, which rounds exp and log otherwise. It was "
        "rerun with that arithmetic; to repeat it here, set the environment variable "
        f'JAVA_TOOL_OPTIONS to "{_options()}".'
    )
    return there


def likelier(here: Verification, there: Verification | None) -> Verification:
    """The check that comes nearer to the text, with what the pair shows about processors."""
    if there and not there.differences and there.compared:
        return as_of_another_processor(there)
    if there and there.evidence.is_isolated and not here.evidence.is_isolated:
        return as_of_another_processor(there)
    if there is None:
        doubt = "This scheme's figures can depend on the processor, and no other could be tried."
        return _in_doubt(here, doubt)
    if are_alike(here, there):
        here.warnings.append("The arithmetic of another processor was tried, and changes nothing.")
        return here
    doubt = "This run depends on the processor. The arithmetic of two was tried; there are others."
    return _in_doubt(here, doubt)
